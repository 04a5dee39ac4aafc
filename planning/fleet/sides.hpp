#pragma once

#include "planning/fleet/problem.hpp"

namespace chemin::fleet {

/// Serves each task from the side that makes the whole tour's legs cheapest, as a route through them all would.
void choose_sides(const Problem& problem, const Vehicle& vehicle, Stops& stops);

}  // namespace chemin::fleet
