#pragma once

#include "engine/transit/journey_plan.hpp"
#include "engine/transit/transit_query.hpp"

namespace chemin {

/// Gives a plan its times, its names, its lines and its price. `ends.forward` is the start.
api::Journey journey_of(const JourneyPlan& plan, const BothWays<JourneyEnd>& ends, const TransitQuery& query,
                        Snapper& snapper);

}  // namespace chemin
