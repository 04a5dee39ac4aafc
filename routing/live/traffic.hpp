#pragma once

#include <span>

#include "routing/live/live_roads.hpp"

namespace chemin {

/// For the segment between two neighbouring OSM nodes, in that direction. 0 closes it.
struct SegmentSpeed {
    static constexpr double kHighest = 1000;

    OsmId from;
    OsmId to;
    double km_per_hour;
};

/// Gives stored roads these speeds; of two for one segment, the later counts. Returns how many of them name a segment
/// that the vehicle may drive.
std::size_t apply_speeds(LiveRoads& roads, std::span<const SegmentSpeed> speeds);

}  // namespace chemin
