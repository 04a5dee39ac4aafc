#pragma once

#include <optional>
#include <vector>

#include "routing/clock/clock.hpp"
#include "routing/live/live_network.hpp"

// What roads are like at a given time. A speed holds for its hour, and a vehicle changes speed in the middle of a road,
// so nobody who leaves later arrives sooner (Ichoua, Gendreau and Potvin, "Vehicle dispatching with time-dependent
// travel times", 2003).
namespace chemin {

/// Whether any road of the network may differ from one time to another.
inline bool varies_in_time(const LiveRoads& roads) {
    return roads.schedules || roads.usual_speeds || roads.traffic_count > 0;
}

/// Whether conditional tags let a vehicle come onto a vertex at this time.
bool is_open_at(const Roads& roads, const Clock& clock, VertexId vertex, Instant time);

/// The part of a directed edge between two offsets.
struct EdgeInterval {
    DirectedEdge directed;
    Length from;
    Length to;
};

/// What is used by a drive that starts at `time` or, backward, ends then. Nothing if live traffic closes the way.
std::optional<Quantities> used_at(const LiveNetwork& network, const Clock& clock, EdgeInterval part, Instant time,
                                  Direction direction);

/// The speeds that roads may have during some stretch of time. Stretches with the same speeds have equal periods.
struct Period {
    static Period between(const LiveRoads& roads, const Clock& clock, Instant first, Instant last);
    static Period always(const LiveRoads& roads);

    std::vector<HourOfWeek> hours;  ///< Sorted, and never empty. Each stands for all its twins.
    bool has_traffic = false;       ///< Live traffic holds in some of it.
    bool lacks_traffic = true;      ///< It does not in some of it.

    bool operator==(const Period&) const = default;
};

/// No drive within the period uses less of any quantity. Nothing if live traffic closes the way throughout.
std::optional<Quantities> least_used(const LiveNetwork& network, const Period& period, EdgeInterval part);

/// What takes `t` within one period need take no longer than `ratio × t + slack` within another.
struct Slowdown {
    double ratio = 1;  ///< Infinite if live traffic closes a road only in the other.
    Duration slack{};  ///< For the rounding of all durations along a path.
};

/// This reads all roads.
Slowdown slowdown_between(const LiveNetwork& network, const Period& first, const Period& other);

}  // namespace chemin
