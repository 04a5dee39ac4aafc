#pragma once

#include "engine/grids/scenario.hpp"

namespace chemin {

/// Reads the first `count` tasks of a Moving AI `.scen` file, or all of them. Throws `Error`.
Scenario read_scenario(const std::filesystem::path& grid, const std::filesystem::path& tasks,
                       std::optional<std::size_t> count);

}  // namespace chemin
