#pragma once

#include "planning/agents/lacam.hpp"
#include "planning/budget.hpp"
#include "support/progress.hpp"

namespace chemin::agents {

struct Solution {
    Plan plan;
    bool is_optimal = false;  ///< Proved to be.
};

/// Finds a plan, and improves it until the budget is spent or it is proved to be the best. Every agent must have its
/// own start and its own goal, and a way between them.
std::variant<Solution, Failure> solve(const Problem& problem, const Budget& budget, Progress& progress);

}  // namespace chemin::agents
