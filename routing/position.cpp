#include "routing/position.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

/// Calls `visit(directed, at, walk)` for the open directed edges that leave the snap or, backward, that reach it.
void for_each_directed_edge(const Roads& roads, const Snap& snap, Direction search_direction, auto visit) {
    const auto visit_junction = [&](JunctionId junction, const SquareWalk* walk) {
        for (const DirectedEdge exit : roads.exits[junction]) {
            const DirectedEdge directed = search_direction == Direction::forward ? exit : exit.reversed();
            if (roads.is_open(directed))
                visit(directed, search_direction == Direction::forward ? Length{} : roads.length(directed), walk);
        }
    };
    if (snap.junction.valid()) return visit_junction(snap.junction, nullptr);
    if (snap.square_access) {
        for (const SquareWalk& walk : snap.square_access->walks[search_direction]) visit_junction(walk.junction, &walk);
        return;
    }
    for (const Direction direction : kDirections) {
        const DirectedEdge directed{snap.edge, direction};
        if (snap.usable[direction])
            visit(directed, directed.forward() ? snap.offset : roads.length(directed) - snap.offset, nullptr);
    }
}

}  // namespace

std::vector<Position> departures(const Roads& roads, const Snap& snap) {
    std::vector<Position> positions;
    positions.reserve(4);
    for_each_directed_edge(roads, snap, Direction::forward,
                           [&](DirectedEdge directed, Length at, const SquareWalk* walk) {
                               positions.push_back({roads.first_vertex[directed], at, walk});
                           });
    return positions;
}

std::vector<Position> arrivals(const Roads& roads, const Snap& snap) {
    std::vector<Position> positions;
    positions.reserve(4);
    for_each_directed_edge(roads, snap, Direction::backward,
                           [&](DirectedEdge directed, Length at, const SquareWalk* walk) {
                               for (const VertexId vertex : roads.vertices(directed))
                                   positions.push_back({vertex, at, walk});
                           });
    return positions;
}

std::optional<Quantities> drive_along(const Costing& costing, Position from, Position to) {
    assert(is_ahead(from, to));
    const DirectedEdge directed = costing.roads().directed_edge_of[from.vertex];
    if (!costing.allows(from.vertex, from.at, to.at)) return std::nullopt;
    return from.walked() + costing.used({directed, from.at, to.at}).value() + to.walked();
}

Cost cost_between(const Costing& costing, Position from, Position to, const Quantities& used) {
    if (!costing.has_factors()) return costing.weigh(used);
    const double factor = costing.factor(costing.roads().directed_edge_of[from.vertex], from.at, to.at);
    return cost_of(costing, from.walk) + costing.weigh(used - from.walked() - to.walked(), factor) +
           cost_of(costing, to.walk);
}

std::vector<Terminal> source_terminals(const Costing& costing, const Snap& snap) {
    std::vector<Terminal> terminals;
    for (const Position from : departures(costing.roads(), snap)) {
        for_each_source(costing, from, [&](VertexId vertex, Cost cost, const Quantities& used) {
            terminals.push_back({{vertex, cost}, from, used});
        });
    }
    return terminals;
}

std::vector<Terminal> target_terminals(const Costing& costing, const Snap& snap) {
    std::vector<Terminal> terminals;
    for (const Position to : arrivals(costing.roads(), snap)) {
        if (const std::optional<Quantities> used = drive_into(costing, to))
            terminals.push_back({{to.vertex, cost_into(costing, to, *used)}, to, *used});
    }
    return terminals;
}

const Terminal& cheapest_at(std::span<const Terminal> terminals, VertexId vertex) {
    assert(std::ranges::find(terminals, vertex, &Terminal::vertex) != terminals.end());
    return *std::ranges::min_element(
        terminals, {}, [&](const Terminal& terminal) { return terminal.vertex == vertex ? terminal.cost : kInfinity; });
}

}  // namespace chemin
