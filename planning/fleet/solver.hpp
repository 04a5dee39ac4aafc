#pragma once

#include "planning/budget.hpp"
#include "planning/fleet/problem.hpp"
#include "support/progress.hpp"

namespace chemin::fleet {

/// The best plan that is found within the budget; a small problem needs less. It is never worse than `first`, which
/// must break no rule, and has a list for each vehicle.
Plan solve(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress);

/// The same without `solve_exhaustively`, for tests.
Plan solve_by_search(const Problem& problem, const Plan& first, const Budget& budget, Progress& progress);

}  // namespace chemin::fleet
