#pragma once

#include <optional>
#include <string_view>

namespace chemin {

/// The limit in km/h that a lower-case word such as `de:urban`, `be:zone30` or `walk` stands for.
std::optional<double> zone_speed(std::string_view zone);

}  // namespace chemin
