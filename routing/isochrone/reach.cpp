#include "routing/isochrone/reach.hpp"

#include <cassert>

namespace chemin {

Reach::Reach(PathFinder& finder, const Costing& costing, std::span<const Snap> snaps, Direction direction, Cost horizon,
             std::span<const Cost> spent)
    : costing_{costing}, direction_{direction}, horizon_{horizon} {
    if (costing.varies()) {
        spread_in_time(finder.timed_search(), snaps);
        return;
    }
    SearchTree& tree = finder.tree();
    tree.reset(costing.graph().vertex_count());
    for (std::size_t i = 0; i < snaps.size(); ++i) start_at(tree, snaps[i], spent.empty() ? 0 : spent[i]);
    direction == Direction::forward ? spread_forward(tree) : spread_backward(tree);
}

void Reach::start_at(SearchTree& tree, const Snap& snap, Cost spent) {
    const bool is_forward = direction_ == Direction::forward;
    for (const Position at : (is_forward ? departures : arrivals)(costing_.roads(), snap))
        labels_.push_back({at, {spent + cost_of(costing_, at.walk)}});
    for (const Seed& seed : (is_forward ? sources_at : targets_at)(costing_, snap))
        tree.relax(seed.vertex, spent + seed.cost, {});
}

void Reach::spread_forward(SearchTree& tree) {
    grow<Direction::forward>(tree, costing_.graph(), costing_, horizon_ + 1, [&](VertexId vertex, Cost cost) {
        labels_.push_back({{vertex, {}}, {cost}});
    });
}

void Reach::spread_backward(SearchTree& tree) {
    const Roads& roads = costing_.roads();
    const Graph& graph = costing_.graph();
    grow<Direction::backward>(tree, graph, costing_, horizon_ + 1, [&](VertexId vertex, Cost cost) {
        for (const Arc& turn : graph.in[vertex]) {
            // A route that starts on a road has no history of turns, so only the road's first vertex counts.
            const DirectedEdge directed = roads.directed_edge_of[turn.other];
            if (turn.other != roads.first_vertex[directed] || !costing_.allows_gate_after(directed)) continue;
            const Cost booth = costing_.weigh({.charge = roads.charge_after(directed)}, 1);
            labels_.push_back({{turn.other, roads.length(directed)}, {cost + costing_.turning(turn) + booth}});
        }
    });
}

void Reach::spread_in_time(TimedSearch& search, std::span<const Snap> snaps) {
    const Roads& roads = costing_.roads();
    const Stepper stepper{costing_, direction_};
    const bool is_forward = direction_ == Direction::forward;
    std::vector<TimedPosition> starts;
    for (const Snap& snap : snaps)
        std::ranges::copy(at_time((is_forward ? departures : arrivals)(roads, snap), costing_.anchor(snap.edge)),
                          std::back_inserter(starts));
    for (const auto& [position, moment] : starts) labels_.push_back({position, stepper.walk(position.walk, moment)});
    search.explore(stepper, starts, horizon_, [&](VertexId vertex, Moment moment) {
        if (is_forward) return labels_.push_back({{vertex, {}}, moment});
        for (const Arc& turn : costing_.graph().in[vertex]) {
            const DirectedEdge directed = roads.directed_edge_of[turn.other];
            if (turn.other != roads.first_vertex[directed] || !costing_.allows_gate_after(directed)) continue;
            Moment before = stepper.turn(turn, moment);
            before.cost += costing_.weigh({.charge = roads.charge_after(directed)}, 1);
            labels_.push_back({{turn.other, roads.length(directed)}, before});
        }
    });
}

Cost Reach::cost_after(const TimedPosition& label, EdgeInterval part) const {
    const Position from{label.position.vertex, part.from};
    const Position to{label.position.vertex, part.to};
    if (costing_.varies()) return Stepper{costing_, direction_}.drive(from, to, label.moment).cost;
    const std::optional<Quantities> used = drive_along(costing_, from, to);
    return used ? label.moment.cost + cost_between(costing_, from, to, *used) : kInfinity;
}

std::vector<EdgeInterval> Reach::within(Cost limit) const {
    assert(limit <= horizon_);
    std::vector<EdgeInterval> intervals;
    IdVector<EdgeId, bool> is_whole(costing_.roads().edges.size());
    for (const TimedPosition& label : labels_) {
        const Length at = label.position.at;
        const VertexId vertex = label.position.vertex;
        const DirectedEdge directed = costing_.roads().directed_edge_of[vertex];
        const auto interval_of = [&](Length extent) {
            return direction_ == Direction::forward ? EdgeInterval{directed, at, at + extent}
                                                    : EdgeInterval{directed, at - extent, at};
        };
        const auto is_within = [&](Length extent) { return cost_after(label, interval_of(extent)) <= limit; };
        if (label.moment.cost > limit || is_whole[directed.edge()] || !is_within({})) continue;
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
