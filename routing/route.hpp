#pragma once

#include "routing/position.hpp"

namespace chemin {

/// The part of one directed edge that a leg drives, or a walk across a square.
struct Traversal {
    VertexId vertex;
    DirectedEdge directed;
    Length from;
    Length to;
    Duration turn;  ///< Spent on turning into it.
    Money charge;   ///< Paid on turning into it.

    /// Set for a walk across a square, and owned by the leg. `directed` is then an edge of the square, which serves
    /// only to name the walk.
    const SquareWalk* walk = nullptr;
    /// Set where roads vary in time, and owned by the leg: what the drive uses at its time.
    const Quantities* timed = nullptr;

    bool is_off_road() const { return walk != nullptr && walk->is_off_road; }
    /// Without the turn and the charge. It must not be a walk.
    Quantities driven(const LiveRoads& roads) const {
        return timed != nullptr ? *timed : roads.quantities(directed, from, to);
    }
    Quantities used(const LiveRoads& roads) const {
        if (walk != nullptr) return walk->used;
        return driven(roads) + Quantities{.duration = turn, .charge = charge};
    }
    Coordinate start(const Roads& roads) const {
        if (walk == nullptr && from == Length{}) return roads.start_point(directed);
        return walk != nullptr ? walk->line.front() : Shape{roads, directed}.point_at(from);
    }
    Coordinate end(const Roads& roads) const {
        return walk != nullptr ? walk->line.back() : Shape{roads, directed}.point_at(to);
    }
};

/// From one waypoint to the next. It has at least one traversal, which may have no length.
struct Leg {
    std::vector<Traversal> traversals;
    Quantities used;
    std::vector<std::shared_ptr<const SquareWalk>> walks{};
    std::shared_ptr<const std::vector<Quantities>> timed{};
    Instant departure{};  ///< Only if the request has a clock.

    /// The traversals without the walks at the two ends of the leg.
    std::span<const Traversal> on_roads() const {
        std::span<const Traversal> inner = traversals;
        if (inner.front().walk != nullptr) inner = inner.subspan(1);
        return !inner.empty() && inner.back().walk != nullptr ? inner.first(inner.size() - 1) : inner;
    }
};

struct Route {
    std::vector<Snap> snaps;  ///< One more than there are legs.
    std::vector<Leg> legs;
    std::optional<Instant> departure{};  ///< Set if the request has a clock.

    Quantities used() const {
        Quantities sum;
        for (const Leg& leg : legs) sum += leg.used;
        return sum;
    }
};

/// Builds the leg from `from` through `path` to `to`. `path` comes from a search seeded by `for_each_source`, and must
/// end at `to`'s vertex. It may be empty only if `to` lies ahead of `from` on the same vertex.
Leg make_leg(const LiveNetwork& network, Position from, std::span<const VertexId> path, Position to);

/// Keeps only the waypoints with the indexes `kept`, and merges the legs between them. The indexes must rise, from the
/// first waypoint to the last. A route in time then needs `set_times`.
void keep_waypoints(Route& route, std::span<const std::size_t> kept);

/// A leg that stays at `snap`.
Leg standing_leg(const Roads& roads, const Snap& snap);

/// A leg that consists of one walk across a square. It takes its name from the edge of `snap`.
Leg walking_leg(const Roads& roads, const Snap& snap, const SquareWalk& walk);

/// Calls `visit(shape, i, from, to)` for each segment `i` of a traversal, with the offsets between which it is driven.
void for_each_segment(const Roads& roads, const Traversal& traversal, auto visit) {
    const Shape shape{roads, traversal.directed};
    const std::size_t first = shape.segment_from(traversal.from);
    for (std::size_t i = first, last = std::max(first, shape.segment_to(traversal.to)); i <= last; ++i) {
        visit(shape, i, std::max(traversal.from, shape.offset(i)), std::min(traversal.to, shape.offset(i + 1)));
    }
}

/// Appends the points of `traversals` to `line`, which must already hold their start. The last point becomes `end`.
void extend_line(std::vector<Coordinate>& line, const Roads& roads, std::span<const Traversal> traversals,
                 Coordinate end);

inline std::string_view road_name_at(const Roads& roads, const Snap& snap) {
    return roads.text(roads.roads[roads.edges[snap.edge].road].name);
}

/// The full geometry of a route, and of one of its legs.
std::vector<Coordinate> line_of(const Roads& roads, const Route& route);
std::vector<Coordinate> line_of_leg(const Roads& roads, const Route& route, std::size_t leg);

/// Each pass asks for what the next one reads, so that the cache misses of a whole route overlap.
[[gnu::always_inline]] inline void prefetch_points(const Roads& roads, std::span<const Traversal> traversals) {
    for (const Traversal& traversal : traversals) {
        roads.first_point.prefetch(traversal.directed.edge());
        roads.offsets.first.prefetch(traversal.directed.edge().value);
    }
    for (const Traversal& traversal : traversals) roads.points.prefetch(roads.first_point[traversal.directed.edge()]);
}

}  // namespace chemin
