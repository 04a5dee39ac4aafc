#include "engine/benchmark/trials.hpp"

#include <bit>
#include <random>

#include "routing/position.hpp"

namespace chemin {
namespace {

std::vector<Snap> road_middles(const Costing& costing) {
    const Roads& roads = costing.roads();
    std::vector<Snap> snaps;
    for (const EdgeId edge : roads.edges.ids()) {
        Snap snap;
        snap.edge = edge;
        snap.offset = {roads.edges[edge].length.get().count / 2};
        for (const Direction direction : kDirections) {
            const DirectedEdge directed{edge, direction};
            snap.usable[direction] =
                roads.is_open(directed) && costing.allows(roads.first_vertex[directed], {}, roads.length(directed));
        }
        if (roads.edges[edge].component == 0 && (snap.usable.forward || snap.usable.backward)) snaps.push_back(snap);
    }
    if (snaps.empty()) throw Error{"the options leave no road to compare on"};
    return snaps;
}

}  // namespace

Trial Trial::between(const Costing& costing, const Snap& from, const Snap& to) {
    if (!costing.varies()) return {sources_at(costing, from), targets_at(costing, to)};
    Trial trial{{}, {}, {departures(costing.roads(), from), arrivals(costing.roads(), to)}};
    // Walks across squares belong to the snaps, which the trial outlives.
    for (const Direction side : kDirections) {
        for (Position& position : trial.positions[side]) position.walk = nullptr;
    }
    return trial;
}

Cost Trial::search(PathFinder& finder, const Method& method) const {
    const Costing& costing = method.costing;
    if (!costing.varies()) return finder.search(method, {sources, targets});
    const Direction direction = costing.clock()->direction();
    return finder
        .search_in_time(method, {costing, direction}, at_time(positions[direction], costing.clock()->anchor(ZoneId{0})),
                        positions[opposite(direction)])
        .moment.cost;
}

std::vector<Trial> random_trials(const Costing& costing, std::size_t count, std::uint64_t seed) {
    std::mt19937_64 random{seed};
    const std::vector<Snap> snaps = costing.network().roads ? road_middles(costing) : std::vector<Snap>{};
    const auto snap = [&] { return snaps[random() % snaps.size()]; };
    const auto vertex = [&] { return Seed{VertexId{random() % costing.graph().vertex_count()}}; };
    const auto between_roads = [&] {
        const Snap from = snap();
        return Trial::between(costing, from, snap());
    };
    std::vector<Trial> trials(count);
    for (Trial& trial : trials) {
        trial = snaps.empty() ? Trial{{vertex()}, {vertex()}} : between_roads();
    }
    return trials;
}

std::vector<std::vector<Trial>> trials_by_rank(SearchTree& tree, const Costing& costing,
                                               std::span<const Trial> starts) {
    if (costing.varies()) throw Error{"a plot by rank cannot have a time"};
    const Graph& graph = costing.graph();
    std::vector<std::vector<Trial>> trials;
    for (const Trial& start : starts.first(std::clamp<std::size_t>(5'000'000 / graph.vertex_count(), 5, 100))) {
        tree.reset(graph.vertex_count());
        for (const Seed& source : start.sources) tree.relax(source.vertex, source.cost, {});
        std::size_t rank = 0;
        grow<Direction::forward>(tree, graph, costing, kInfinity, [&](VertexId vertex, Cost) {
            if (!std::has_single_bit(++rank) || std::countr_zero(rank) < kFirstRankExponent) return;
            const std::size_t column = std::countr_zero(rank) - kFirstRankExponent;
            trials.resize(std::max(trials.size(), column + 1));
            trials[column].push_back({start.sources, {{vertex}}});
        });
    }
    if (trials.empty()) throw Error{"the graph is too small to plot"};
    return trials;
}

}  // namespace chemin
