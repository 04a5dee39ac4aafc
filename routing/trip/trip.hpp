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
    std::vector<std::size_t> order;  ///< Each waypoint once.
    Route route;
};

/// Visits all waypoints in a cheap order. It may turn round at each. Throws `Refusal`.
Trip find_trip(const Method& method, Router& router, Rphast& rphast, std::span<const Waypoint> waypoints,
               TripShape shape);

}  // namespace chemin
