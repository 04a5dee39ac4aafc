#pragma once

#include "cli/commands.hpp"
#include "graph/network.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Imports and preprocesses in memory. Then tells `summary` what was read, and what was ignored and why.
Map build_map(const BuildArguments& arguments, Progress& progress, std::ostream& summary);

}  // namespace chemin
