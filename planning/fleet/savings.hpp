#pragma once

#include "planning/fleet/solution.hpp"

namespace chemin::fleet {

/// Whether the vehicles are all alike, and the tasks are jobs with nothing but a load.
bool suits_savings(const Model& model);

/// Begins with a tour for each job, and joins those whose ends save most (Clarke and Wright, 1964). The jobs of the
/// shortest tours are left out, if there are too few vehicles.
Plan plan_by_savings(const Model& model);

}  // namespace chemin::fleet
