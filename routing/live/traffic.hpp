#pragma once

#include <span>

#include "routing/live/live_roads.hpp"

namespace chemin {

/// The speed from one OSM node to a neighbouring one. A speed of 0 closes the segment in that direction.
struct SegmentSpeed {
    static constexpr double kHighest = 1000;

    OsmId from;
    OsmId to;
    double km_per_hour;
};

/// Applies the speeds to `roads`, which must have no traffic yet. Of two speeds for one segment, the later counts.
/// Returns how many of the speeds name a segment that the vehicle may drive.
std::size_t apply_speeds(LiveRoads& roads, std::span<const SegmentSpeed> speeds);

}  // namespace chemin
