#pragma once

#include "planning/budget.hpp"
#include "planning/fleet/solution.hpp"
#include "support/progress.hpp"

namespace chemin::fleet {

/// Completes `first`, which must break no rule, and improves it by `Search` on all threads until the budget is spent.
/// A small problem needs less. The result is never worse than `first`.
Solution anneal(const Model& model, const Plan& first, const Budget& budget, Progress& progress);

}  // namespace chemin::fleet
