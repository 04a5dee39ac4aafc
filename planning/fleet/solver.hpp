#pragma once

#include "planning/budget.hpp"
#include "planning/fleet/itinerary.hpp"
#include "support/progress.hpp"

namespace chemin::fleet {

/// The best plan that is found within the budget; a small problem needs less. It keeps all rules as `driver` drives it,
/// and the tables are corrected on the way. It is never worse than as much of `first` as keeps the rules, which has a
/// list for each vehicle.
Itineraries solve(Problem& problem, const Plan& first, const Driver& driver, const Budget& budget, Progress& progress);

}  // namespace chemin::fleet
