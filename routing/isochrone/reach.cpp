#include "routing/isochrone/reach.hpp"

#include <cassert>

namespace chemin {

Reach::Reach(SearchTree& tree, const Costing& costing, std::span<const Snap> snaps, Direction direction, Cost horizon)
    : costing_{costing}, direction_{direction}, horizon_{horizon} {
    tree.reset(costing.graph().vertex_count());
    direction == Direction::forward ? spread_forward(tree, snaps) : spread_backward(tree, snaps);
}

void Reach::spread_forward(SearchTree& tree, std::span<const Snap> snaps) {
    for (const Snap& snap : snaps) {
        for (const Position start : departures(costing_.roads(), snap))
            labels_.push_back({start, cost_of(costing_, start.walk)});
        for (const Seed& source : sources_at(costing_, snap)) tree.relax(source.vertex, source.cost, {});
    }
    grow<Direction::forward>(tree, costing_.graph(), costing_, horizon_ + 1, [&](VertexId vertex, Cost cost) {
        labels_.push_back({{vertex, {}}, cost});
    });
}

void Reach::spread_backward(SearchTree& tree, std::span<const Snap> snaps) {
    const Roads& roads = costing_.roads();
    const Graph& graph = costing_.graph();
    for (const Snap& snap : snaps) {
        for (const Position end : arrivals(roads, snap)) labels_.push_back({end, cost_of(costing_, end.walk)});
        for (const Seed& target : targets_at(costing_, snap)) tree.relax(target.vertex, target.cost, {});
    }
    grow<Direction::backward>(tree, graph, costing_, horizon_ + 1, [&](VertexId vertex, Cost cost) {
        for (const Arc& turn : graph.in[vertex]) {
            // A route that starts on a road has no history of turns, so only the road's first vertex counts.
            const DirectedEdge directed = roads.directed_edge_of[turn.other];
            if (turn.other != roads.first_vertex[directed] || !costing_.allows_gate_after(directed)) continue;
            const Cost booth = costing_.weigh({.charge = roads.charge_after(directed)}, 1);
            labels_.push_back({{turn.other, roads.length(directed)}, cost + costing_.turning(turn) + booth});
        }
    });
}

std::vector<EdgeInterval> Reach::within(Cost limit) const {
    assert(limit <= horizon_);
    std::vector<EdgeInterval> intervals;
    IdVector<EdgeId, bool> is_whole(costing_.roads().edges.size());
    for (const Label& label : labels_) {
        const Length at = label.position.at;
        const VertexId vertex = label.position.vertex;
        const DirectedEdge directed = costing_.roads().directed_edge_of[vertex];
        const auto interval_of = [&](Length extent) {
            return direction_ == Direction::forward ? EdgeInterval{directed, at, at + extent}
                                                    : EdgeInterval{directed, at - extent, at};
        };
        const auto is_within = [&](Length extent) {
            const EdgeInterval interval = interval_of(extent);
            const Position from{vertex, interval.from};
            const Position to{vertex, interval.to};
            const std::optional<Quantities> used = drive_along(costing_, from, to);
            return used && label.cost + cost_between(costing_, from, to, *used) <= limit;
        };
        if (label.cost > limit || is_whole[directed.edge()] || !is_within({})) continue;
        WorkLimit::spend();
        Length beyond = direction_ == Direction::forward ? costing_.roads().length(directed) - at : at;
        Length reached = is_within(beyond) ? beyond : Length{};
        while ((beyond - reached).count > 1) {
            const Length middle{(reached + beyond).count / 2};
            (is_within(middle) ? reached : beyond) = middle;
        }
        intervals.push_back(interval_of(reached));
        is_whole[directed.edge()] = reached == costing_.roads().length(directed);
    }
    return intervals;
}

}  // namespace chemin
