#pragma once

#include "planning/fleet/solution.hpp"
#include "planning/random.hpp"

namespace chemin::fleet {

/// Cuts a solution into `count` parts of whole tours that lie together, each time in another direction. Threads can
/// improve them side by side. A part may have no tasks, and none has a score.
std::vector<Solution> partition(const Model& model, Solution whole, std::size_t count, Random& random);

}  // namespace chemin::fleet
