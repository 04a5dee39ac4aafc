#pragma once

#include "cli/commands.hpp"
#include "graph/map_writer.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Imports and preprocesses in memory. Then tells `summary` what was read, and what was ignored and why.
Map build_map(const BuildArguments& arguments, Progress& progress, std::ostream& summary, MapWriter* writer = nullptr);

}  // namespace chemin
