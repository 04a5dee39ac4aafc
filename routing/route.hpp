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

    /// Its leg owns it. The directed edge is then one of the square's, which only lends its name.
    const SquareWalk* walk = nullptr;

    Quantities used(const LiveRoads& roads) const {
        if (walk != nullptr) return walk->used;
        return roads.quantities(directed, from, to) + Quantities{.duration = turn, .charge = charge};
    }
    Coordinate start(const Roads& roads) const {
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

    /// Without the walks at its ends.
    std::span<const Traversal> on_roads() const {
        std::span<const Traversal> inner = traversals;
        if (inner.front().walk != nullptr) inner = inner.subspan(1);
        return !inner.empty() && inner.back().walk != nullptr ? inner.first(inner.size() - 1) : inner;
    }
};

struct Route {
    std::vector<Snap> snaps;  ///< One more than there are legs.
    std::vector<Leg> legs;

    Quantities used() const {
        Quantities sum;
        for (const Leg& leg : legs) sum += leg.used;
        return sum;
    }
};

/// Drives from `from` through `path`, as a search seeded by `for_each_source` finds it, to `to`.
/// The path is empty if `to` lies ahead on the same vertex.
Leg make_leg(const LiveNetwork& network, Position from, std::span<const VertexId> path, Position to);

/// Makes one leg of those between the waypoints `kept`, which rise from the first to the last.
void keep_waypoints(Route& route, std::span<const std::size_t> kept);

/// A leg that stays at `snap`.
Leg standing_leg(const Roads& roads, const Snap& snap);

/// A leg that is all walk, from a snap.
Leg walking_leg(const Roads& roads, const Snap& snap, const SquareWalk& walk);

/// Calls `visit(shape, i, from, to)` for each segment `i` of a traversal, with the offsets between which it is driven.
void for_each_segment(const Roads& roads, const Traversal& traversal, auto visit) {
    const Shape shape{roads, traversal.directed};
    const std::size_t first = shape.segment_from(traversal.from);
    for (std::size_t i = first, last = std::max(first, shape.segment_to(traversal.to)); i <= last; ++i) {
        visit(shape, i, std::max(traversal.from, shape.offset(i)), std::min(traversal.to, shape.offset(i + 1)));
    }
}

/// Appends every OSM node after the start of `traversals`, and then their end, which lies at `end`.
void extend_line(std::vector<Coordinate>& line, const Roads& roads, std::span<const Traversal> traversals,
                 Coordinate end);

std::vector<Coordinate> line_of(const Roads& roads, const Route& route);

}  // namespace chemin
