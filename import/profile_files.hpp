#pragma once

#include <toml++/toml.h>

#include <string>

namespace chemin {

/// The settings of a built-in profile or a TOML file, with all that it takes over by `extends`. Throws `Error`.
toml::table read_profile_files(const std::string& name_or_path);

}  // namespace chemin
