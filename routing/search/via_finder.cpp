#include "routing/search/via_finder.hpp"

namespace chemin {

std::vector<Via> ViaFinder::find(const Method& method, PathFinder& finder, Endpoints ends, Cost limit) {
    constexpr std::size_t kEnough = 60;
    if (method.hierarchy != nullptr) {
        std::vector<Via> vias = in_core(*method.hierarchy, ends, limit);
        if (vias.size() >= kEnough) return vias;
    }
    return anywhere(method.costing, finder, ends, limit);
}

std::vector<Via> ViaFinder::in_core(const Hierarchy& hierarchy, Endpoints ends, Cost limit) {
    searches_.forward.run(hierarchy, Direction::forward, ends.sources);
    searches_.backward.run(hierarchy, Direction::backward, ends.targets);
    std::vector<Via> vias;
    for (const Rank rank : IdRange<Rank>{hierarchy.core_start().value, hierarchy.size()}) {
        Weight before = Hierarchy::kBeyond;
        for (const auto& [entrance, distance] : searches_.forward.entrances())
            before = std::min(before, distance + hierarchy.core_distance(entrance, rank));
        if (before > limit) continue;
        Weight after = Hierarchy::kBeyond;
        for (const auto& [exit, distance] : searches_.backward.entrances())
            after = std::min(after, hierarchy.core_distance(rank, exit) + distance);
        if (before + after <= limit) vias.push_back({hierarchy.vertex_of[rank], before, before + after});
    }
    return vias;
}

std::vector<Via> ViaFinder::anywhere(const Costing& costing, PathFinder& finder, Endpoints ends, Cost limit) {
    const Graph& graph = costing.network().graph;
    const SearchTree& from_start = finder.explore(costing, ends, limit);
    const auto relax = [&](VertexId vertex, Cost after) {
        if (from_start.cost(vertex) + after <= limit) from_end_.relax(vertex, after, {});
    };
    from_end_.reset(graph.vertex_count());
    for (const Seed& target : ends.targets) relax(target.vertex, target.cost);

    std::vector<Via> vias;
    while (from_end_.min_key() < kInfinity) {
        const VertexId vertex = from_end_.settle();
        const Cost after = from_end_.cost(vertex);
        vias.push_back({vertex, from_start.cost(vertex), from_start.cost(vertex) + after});
        for_each_arc<Direction::backward>(graph, costing, vertex,
                                          [&](VertexId tail, Cost weight) { relax(tail, after + weight); });
    }
    return vias;
}

}  // namespace chemin
