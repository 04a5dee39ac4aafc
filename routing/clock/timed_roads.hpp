#pragma once

#include <optional>
#include <vector>

#include "routing/clock/clock.hpp"
#include "routing/clock/period.hpp"
#include "routing/live/live_network.hpp"

// What roads are like at a given time. A speed holds for its hour, and a vehicle changes speed in the middle of a road,
// so nobody who leaves later arrives sooner (Ichoua, Gendreau and Potvin, "Vehicle dispatching with time-dependent
// travel times", 2003).
namespace chemin {

/// Whether any road of the network may differ from one time to another.
inline bool varies_in_time(const LiveRoads& roads) {
    return roads.schedules || roads.usual_speeds || roads.rows.count > 0;
}

/// Whether conditional tags let a vehicle come onto a vertex at this time.
bool is_open_at(const Roads& roads, const Clock& clock, VertexId vertex, Instant time);

/// The part of a directed edge between two offsets.
struct EdgeInterval {
    DirectedEdge directed;
    Length from;
    Length to;
};

/// Asks the memory for what a search will read when it drives along a vertex.
[[gnu::always_inline]] inline void prefetch_drive(const LiveNetwork& network, VertexId vertex) {
    const Roads& roads = network.stored.roads.value();
    const DirectedEdge directed = roads.directed_edge_of[vertex];
    roads.prefetch(directed);
    network.graph().out.prefetch(vertex);
    if (roads.usual_speeds) __builtin_prefetch(roads.usual_speeds->pieces_of(directed).data());
}

/// What is used by a drive that starts at `time` or, backward, ends then. Nothing if live traffic closes the way.
std::optional<Quantities> used_at(const LiveNetwork& network, const Clock& clock, EdgeInterval part, Instant time,
                                  Direction direction);

/// No drive within the period uses less of any quantity. Within a `Phase`, one that meets no conditions uses just this.
/// Nothing if traffic closes the way throughout.
std::optional<Quantities> least_used(const LiveNetwork& network, const Period& period, EdgeInterval part);

/// Whether traffic gives a speed to a drive that passes the decimetre from `at` at this time.
bool has_traffic_at(const LiveRoads& roads, const Clock& clock, DirectedEdge directed, Length at, Instant time);

}  // namespace chemin
