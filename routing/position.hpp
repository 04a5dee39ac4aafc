#pragma once

#include "routing/costing.hpp"
#include "routing/search/endpoints.hpp"
#include "routing/waypoint.hpp"

// How places in the middle of a road become the sources and targets of a search.
//
// A search's cost at a vertex is that of entering it. A start therefore drives to the end of its own road and seeds the
// turns there. No seed is negative, and an end just behind the start needs no special case.
namespace chemin {

/// A vehicle on a vertex, some way along its course.
struct Position {
    VertexId vertex;
    Length at;
    const Stroll* stroll = nullptr;  ///< Before a start or after an end. Its spot owns it.

    Quantities strolled() const { return stroll != nullptr ? stroll->used : Quantities{}; }

    bool operator==(const Position&) const = default;
};

/// With no turn behind them.
std::vector<Position> departures(const Roads& roads, const Spot& spot);

/// With any history.
std::vector<Position> arrivals(const Roads& roads, const Spot& spot);

/// Whether `to` lies ahead of `from` on the same vertex.
inline bool is_ahead(Position from, Position to) { return from.vertex == to.vertex && from.at <= to.at; }

/// What driving on from `from` to `to`, ahead of it, uses. Nothing if the request closes that stretch.
std::optional<Quantities> drive_along(const Costing& costing, Position from, Position to);

/// What driving from the start of its vertex to `to` uses.
inline std::optional<Quantities> drive_into(const Costing& costing, Position to) {
    return drive_along(costing, {to.vertex, {}}, to);
}

/// Calls `visit(vertex, cost, used)` for each vertex at whose start a search from `from` begins.
void for_each_onset(const Costing& costing, Position from, auto visit) {
    if (from.at == Length{}) return visit(from.vertex, costing.weigh(from.strolled()), from.strolled());
    const Roads& roads = costing.roads();
    const Course course = roads.course_of[from.vertex];
    std::optional<Quantities> rest = drive_along(costing, from, {from.vertex, roads.length(course)});
    if (!rest || !costing.allows_gate_after(course)) return;
    rest->charge = roads.charge_after(course);
    for (const Arc& turn : costing.network().graph.out[from.vertex]) {
        visit(turn.other, costing.weigh(*rest) + costing.turning(turn), *rest + Quantities{.duration{turn.cost}});
    }
}

/// A seed, with the position that it stands for and what is used between the two.
struct Terminal : Seed {
    Position position;
    Quantities used;
};

using Terminals = std::vector<Terminal>;

/// Where a search from a spot begins, and where one to a spot ends.
std::vector<Terminal> onsets_at(const Costing& costing, const Spot& spot);
std::vector<Terminal> endings_at(const Costing& costing, const Spot& spot);

inline std::vector<Seed> seeds_of(std::span<const Terminal> terminals) { return {terminals.begin(), terminals.end()}; }
inline std::vector<Seed> sources_at(const Costing& costing, const Spot& spot) {
    return seeds_of(onsets_at(costing, spot));
}
inline std::vector<Seed> targets_at(const Costing& costing, const Spot& spot) {
    return seeds_of(endings_at(costing, spot));
}

/// One of `terminals` must be at `vertex`.
const Terminal& cheapest_at(std::span<const Terminal> terminals, VertexId vertex);

}  // namespace chemin
