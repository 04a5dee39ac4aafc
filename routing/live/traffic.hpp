#pragma once

#include <span>

#include "graph/revisions.hpp"
#include "routing/live/live_roads.hpp"
#include "support/time_zone.hpp"

namespace chemin {

/// The speed from one OSM node to a neighbouring one. A speed of 0 closes the segment in that direction.
struct SegmentSpeed {
    static constexpr double kHighest = 1000;

    OsmId from;
    OsmId to;
    /// Nothing: takes away the segment's row with these dates or, without dates, all its rows.
    std::optional<double> km_per_hour;
    /// When it holds. A time without an offset is on the segment's own clock.
    std::optional<WrittenTime> start{};
    std::optional<WrittenTime> end{};
    bool is_lasting = false;  ///< Without dates, it holds at all times, and not only round now. A closure always does.

    bool is_dated() const { return start || end; }
};

struct AppliedSpeeds {
    std::size_t count = 0;              ///< How many name a segment that the vehicle may drive.
    std::vector<DirectedEdge> touched;  ///< Sorted.
};

/// In km/h.
double top_speed_on(const Roads& roads);

/// Adds speeds to the traffic on `roads`, which are `stored` without any. Of two speeds for one segment with the same
/// dates, the later counts. The segments that they name get the speeds that hold `now`. `edges` makes the new array of
/// edges.
AppliedSpeeds apply_speeds(LiveRoads& roads, const Roads& stored, std::span<const SegmentSpeed> speeds, Instant now,
                           Revisions<Edge, EdgeId>& edges);

}  // namespace chemin
