#pragma once

#include <optional>
#include <string_view>

namespace chemin {

/// The content of a file that the build embedded in the program. `name` has no folder.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace chemin
