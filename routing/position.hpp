#pragma once

#include "routing/search/endpoints.hpp"
#include "routing/snapping/waypoint.hpp"
#include "routing/weights/costing.hpp"

// How places in the middle of a road become the sources and targets of a search.
//
// A search's cost at a vertex is that of entering it. A start therefore drives to the end of its own road and seeds the
// turns there. No seed is negative, and an end just behind the start needs no special case.
namespace chemin {

/// A vehicle on a vertex, some way along its directed edge.
struct Position {
    VertexId vertex;
    Length at;
    const SquareWalk* walk = nullptr;  ///< A walk across a square, before a start or after an end. The snap owns it.

    Quantities walked() const { return walk != nullptr ? walk->used : Quantities{}; }

    bool operator==(const Position&) const = default;
};

/// The positions from which a route can leave a snap: one on each usable directed edge, on its vertex with no history
/// of turns.
std::vector<Position> departures(const Roads& roads, const Snap& snap);

/// The positions at which a route can reach a snap: one on every vertex of each usable directed edge.
std::vector<Position> arrivals(const Roads& roads, const Snap& snap);

/// Whether `to` lies ahead of `from` on the same vertex.
inline bool is_ahead(Position from, Position to) { return from.vertex == to.vertex && from.at <= to.at; }

/// What is used in driving from `from` to `to`, which must lie ahead of it on the same vertex. Nothing if the request
/// may not drive there.
std::optional<Quantities> drive_along(const Costing& costing, Position from, Position to);

/// What is used in driving from the start of `to`'s vertex up to `to`. Nothing if the request may not drive there.
inline std::optional<Quantities> drive_into(const Costing& costing, Position to) {
    return drive_along(costing, {to.vertex, {}}, to);
}

inline double factor_of(const Costing& costing, const SquareWalk& walk) {
    return costing.factor({walk.rim, Direction::forward}, walk.line);
}

/// `walk` may be null.
inline Cost cost_of(const Costing& costing, const SquareWalk* walk) {
    return walk != nullptr ? costing.weigh(walk->used, factor_of(costing, *walk)) : 0;
}

/// The cost of what `drive_along` has found to be `used` between two positions, and of any charge added to that.
Cost cost_between(const Costing& costing, Position from, Position to, const Quantities& used);

/// Likewise for `drive_into`.
inline Cost cost_into(const Costing& costing, Position to, const Quantities& used) {
    return cost_between(costing, {to.vertex, {}}, to, used);
}

/// Calls `visit(vertex, cost, used)` for each vertex at whose start a search from `from` begins.
void for_each_source(const Costing& costing, Position from, auto visit) {
    if (from.at == Length{}) return visit(from.vertex, cost_of(costing, from.walk), from.walked());
    const LiveRoads& roads = costing.roads();
    const DirectedEdge directed = roads.directed_edge_of[from.vertex];
    const Position end{from.vertex, roads.length(directed)};
    std::optional<Quantities> rest = drive_along(costing, from, end);
    if (!rest || !costing.allows_gate_after(directed)) return;
    rest->charge += roads.charge_after(directed);
    const Cost cost = cost_between(costing, from, end, *rest);
    for (const Arc& turn : costing.graph().out[from.vertex]) {
        visit(turn.other, cost + costing.turning(turn), *rest + Quantities{.duration{turn.cost}});
    }
}

/// A seed, with the position that it stands for and what is used between the two.
struct Terminal : Seed {
    Position position;
    Quantities used;
};

using Terminals = std::vector<Terminal>;

/// Where a search from a snap begins, and where one to a snap ends.
std::vector<Terminal> source_terminals(const Costing& costing, const Snap& snap);
std::vector<Terminal> target_terminals(const Costing& costing, const Snap& snap);

inline std::vector<Seed> seeds_of(std::span<const Terminal> terminals) { return {terminals.begin(), terminals.end()}; }
inline std::vector<Seed> sources_at(const Costing& costing, const Snap& snap) {
    return seeds_of(source_terminals(costing, snap));
}
inline std::vector<Seed> targets_at(const Costing& costing, const Snap& snap) {
    return seeds_of(target_terminals(costing, snap));
}

/// The cheapest of the terminals at `vertex`. There must be one.
const Terminal& cheapest_at(std::span<const Terminal> terminals, VertexId vertex);

}  // namespace chemin
