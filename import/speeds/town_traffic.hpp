#pragma once

#include "import/roads/road_network.hpp"
#include "import/speeds/hourly_paces.hpp"

namespace chemin {

/// Adds to the plan's roads the time that traffic loses in towns on an ordinary day, and returns how that follows the
/// hours. A delay at a junction belongs to the road that leads to it, so a measured speed there replaces it too.
HourlyPaces add_town_traffic(RoadPlan& plan, const TownTraffic& town);

}  // namespace chemin
