#pragma once

#include <vector>

#include "routing/table/table_finder.hpp"

namespace chemin {

struct TripShape {
    bool is_round = true;
    bool starts_at_first = false;
    bool ends_at_last = false;
};

struct Trip {
    std::vector<std::size_t> order;  ///< The index of each waypoint, in the order of the visits.
    Route route;
};

/// Visits all waypoints, of which there must be at least two, in a cheap order. The route may turn round at each.
/// Throws `Refusal` if one has no road near it, or if no trip connects them.
Trip find_trip(const Method& method, Router& router, Rphast& rphast, std::span<const Waypoint> waypoints,
               TripShape shape);

}  // namespace chemin
