#pragma once

#include <span>

#include "graph/revisions.hpp"
#include "routing/live/live_roads.hpp"

namespace chemin {

/// The speed from one OSM node to a neighbouring one. A speed of 0 closes the segment in that direction.
struct SegmentSpeed {
    static constexpr double kHighest = 1000;

    OsmId from;
    OsmId to;
    std::optional<double> km_per_hour;  ///< Nothing: the segment gets its stored speed back.
};

struct AppliedSpeeds {
    std::size_t count = 0;              ///< How many name a segment that the vehicle may drive.
    std::vector<DirectedEdge> touched;  ///< Sorted.
};

/// Adds speeds to the traffic on `roads`, which are `stored` without any. Of two speeds for one segment, the later
/// counts. `edges` makes the new array of edges.
AppliedSpeeds apply_speeds(LiveRoads& roads, const Roads& stored, std::span<const SegmentSpeed> speeds,
                           Revisions<Edge, EdgeId>& edges);

}  // namespace chemin
