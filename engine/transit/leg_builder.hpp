#pragma once

#include "engine/transit/journey_ends.hpp"

namespace chemin {

/// Gives an itinerary its times, its names and its lines. `ends.forward` is the start.
api::Journey journey_of(const transit::Itinerary& itinerary, const BothWays<JourneyEnd>& ends,
                        const TransitQuery& query, TransitQuery::Workspace& workspace);

}  // namespace chemin
