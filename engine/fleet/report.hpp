#pragma once

#include "engine/fleet/day.hpp"
#include "engine/fleet/tables.hpp"

namespace chemin {

/// The plan as users get it, with each vehicle's history in front of its itinerary. `history` may be empty. The result
/// has no computing times yet.
FleetResult report_plan(const FleetRequest& request, const PlacedProblem& placed, const fleet::Itineraries& itineraries,
                        const FleetHistory& history);

}  // namespace chemin
