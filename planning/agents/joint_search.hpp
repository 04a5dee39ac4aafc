#pragma once

#include "planning/agents/problem.hpp"

namespace chemin::agents {

/// The best plan, by A* over the moves of all agents together. Nothing if there is none, or if it takes more than a
/// moment to find, as it does for more than a few agents.
std::optional<Plan> find_best_plan(const Problem& problem);

}  // namespace chemin::agents
