#include "routing/isochrone/reach.hpp"

namespace chemin {

Reach::Reach(SearchTree& tree, const Costing& costing, const Spot& spot, Direction direction, Cost horizon)
    : costing_{costing}, direction_{direction} {
    tree.reset(costing.network().graph.vertex_count());
    direction == Direction::forward ? spread_forward(tree, spot, horizon) : spread_backward(tree, spot, horizon);
}

void Reach::spread_forward(SearchTree& tree, const Spot& spot, Cost horizon) {
    for (const Position start : departures(costing_.roads(), spot))
        footholds_.push_back({start, costing_.weigh(start.strolled())});
    for (const Seed& source : sources_at(costing_, spot)) tree.relax(source.vertex, source.cost, {});
    grow<Direction::forward>(tree, costing_.network().graph, costing_, horizon + 1, [&](VertexId vertex, Cost cost) {
        footholds_.push_back({{vertex, {}}, cost});
    });
}

void Reach::spread_backward(SearchTree& tree, const Spot& spot, Cost horizon) {
    const Roads& roads = costing_.roads();
    const Graph& graph = costing_.network().graph;
    for (const Position end : arrivals(roads, spot)) footholds_.push_back({end, costing_.weigh(end.strolled())});
    for (const Seed& target : targets_at(costing_, spot)) tree.relax(target.vertex, target.cost, {});
    grow<Direction::backward>(tree, graph, costing_, horizon + 1, [&](VertexId vertex, Cost cost) {
        for (const Arc& turn : graph.in[vertex]) {
            // Whoever sets off on a road has no turn behind them.
            const Course course = roads.course_of[turn.other];
            if (turn.other != roads.first_vertex[course] || !costing_.allows_gate_after(course)) continue;
            const Cost booth = costing_.weigh({.charge = roads.charge_after(course)});
            footholds_.push_back({{turn.other, roads.length(course)}, cost + costing_.turning(turn) + booth});
        }
    });
}

std::vector<Span> Reach::within(Cost limit) const {
    std::vector<Span> spans;
    for (const Foothold& foothold : footholds_) {
        const Length at = foothold.position.at;
        const VertexId vertex = foothold.position.vertex;
        const Course course = costing_.roads().course_of[vertex];
        const auto span_of = [&](Length extent) {
            return direction_ == Direction::forward ? Span{course, at, at + extent} : Span{course, at - extent, at};
        };
        const auto is_within = [&](Length extent) {
            const Span span = span_of(extent);
            const std::optional<Quantities> used = drive_along(costing_, {vertex, span.from}, {vertex, span.to});
            return used && foothold.cost + costing_.weigh(*used) <= limit;
        };
        if (foothold.cost > limit || !is_within({})) continue;
        Effort::spend();
        Length beyond = direction_ == Direction::forward ? costing_.roads().length(course) - at : at;
        Length reached = is_within(beyond) ? beyond : Length{};
        while ((beyond - reached).count > 1) {
            const Length middle{(reached + beyond).count / 2};
            (is_within(middle) ? reached : beyond) = middle;
        }
        spans.push_back(span_of(reached));
    }
    return spans;
}

}  // namespace chemin
