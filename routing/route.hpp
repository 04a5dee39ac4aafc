#pragma once

#include "routing/position.hpp"

namespace chemin {

/// The part of one course that a leg drives, or a stroll across a square.
struct Stretch {
    VertexId vertex;
    Course course;
    Length from;
    Length to;
    Duration turn;  ///< Spent on turning into it.
    Money charge;   ///< Paid on turning into it.

    /// Its leg owns it. The course is then one of the square's, which only lends its name.
    const Stroll* stroll = nullptr;

    Quantities used(const Roads& roads) const {
        if (stroll != nullptr) return stroll->used;
        return roads.quantities(course, from, to) + Quantities{.duration = turn, .charge = charge};
    }
    Coordinate start(const Roads& roads) const {
        return stroll != nullptr ? stroll->line.front() : Shape{roads, course}.point_at(from);
    }
    Coordinate end(const Roads& roads) const {
        return stroll != nullptr ? stroll->line.back() : Shape{roads, course}.point_at(to);
    }
};

/// From one waypoint to the next. It has at least one stretch, which may have no length.
struct Leg {
    std::vector<Stretch> stretches;
    Quantities used;
    std::vector<std::shared_ptr<const Stroll>> strolls{};

    /// Without the strolls at its ends.
    std::span<const Stretch> on_roads() const {
        std::span<const Stretch> inner = stretches;
        if (inner.front().stroll != nullptr) inner = inner.subspan(1);
        return !inner.empty() && inner.back().stroll != nullptr ? inner.first(inner.size() - 1) : inner;
    }
};

struct Route {
    std::vector<Spot> spots;  ///< One more than there are legs.
    std::vector<Leg> legs;

    Quantities used() const {
        Quantities sum;
        for (const Leg& leg : legs) sum += leg.used;
        return sum;
    }
};

/// Drives from `from` through `path`, as a search seeded by `for_each_onset` finds it, to `to`.
/// The path is empty if `to` lies ahead on the same vertex.
Leg make_leg(const Network& network, Position from, std::span<const VertexId> path, Position to);

/// Makes one leg of those between the waypoints `kept`, which rise from the first to the last.
void keep_waypoints(Route& route, std::span<const std::size_t> kept);

/// A leg that stays at `spot`.
Leg standing_leg(const Roads& roads, const Spot& spot);

/// A leg that is all stroll, from a spot.
Leg strolling_leg(const Roads& roads, const Spot& spot, const Stroll& stroll);

/// Calls `visit(shape, i, from, to)` for each segment `i` of a stretch, with the offsets between which it is driven.
void for_each_segment(const Roads& roads, const Stretch& stretch, auto visit) {
    const Shape shape{roads, stretch.course};
    const std::size_t first = shape.segment_from(stretch.from);
    for (std::size_t i = first, last = std::max(first, shape.segment_to(stretch.to)); i <= last; ++i) {
        visit(shape, i, std::max(stretch.from, shape.offset(i)), std::min(stretch.to, shape.offset(i + 1)));
    }
}

/// Appends every OSM node after the start of `stretches`, and then their end, which lies at `end`.
void extend_line(std::vector<Coordinate>& line, const Roads& roads, std::span<const Stretch> stretches, Coordinate end);

std::vector<Coordinate> line_of(const Roads& roads, const Route& route);

}  // namespace chemin
