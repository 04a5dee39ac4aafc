#pragma once

#include <optional>
#include <string_view>

namespace chemin {

/// A file that the build put into the program, by its name without a folder.
std::optional<std::string_view> embedded_file(std::string_view name);

}  // namespace chemin
