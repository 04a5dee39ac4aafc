#include "routing/search/via_finder.hpp"

namespace chemin {
namespace {

std::vector<Via> vias_in_core(const Hierarchy& hierarchy, HierarchyQuery& query, Endpoints ends, Cost limit) {
    query.run(hierarchy, ends);
    std::vector<Via> vias;
    for (const Rank rank : IdRange<Rank>{hierarchy.core_start().value, hierarchy.size()}) {
        Weight before = Hierarchy::kMaxDistance;
        for (const auto& [entrance, distance] : query.searches().forward.entrances())
            before = std::min(before, distance + hierarchy.core_distance(entrance, rank));
        if (before > limit) continue;
        Weight after = Hierarchy::kMaxDistance;
        for (const auto& [exit, distance] : query.searches().backward.entrances())
            after = std::min(after, hierarchy.core_distance(rank, exit) + distance);
        if (before + after <= limit) vias.push_back({hierarchy.vertex_of[rank], before, before + after});
    }
    return vias;
}

std::vector<Via> vias_anywhere(const Method& method, PathFinder& finder, Endpoints ends, Cost limit) {
    const Costing& costing = method.costing;
    const Graph& graph = costing.graph();
    finder.explore(method, ends, limit);
    const SearchTree& from_start = finder.tree(Direction::forward);
    SearchTree& from_end = finder.tree(Direction::backward);
    const auto relax = [&](VertexId vertex, Cost after) {
        if (from_start.cost(vertex) + after <= limit) from_end.relax(vertex, after, {});
    };
    from_end.reset(graph.vertex_count());
    for (const Seed& target : ends.targets) relax(target.vertex, target.cost);

    std::vector<Via> vias;
    while (from_end.min_key() < kInfinity) {
        const VertexId vertex = from_end.settle();
        const Cost after = from_end.cost(vertex);
        vias.push_back({vertex, from_start.cost(vertex), from_start.cost(vertex) + after});
        for (const Arc arc : graph.in[vertex]) {
            // Weighing a road within a period is dear, and most are known by now.
            if (after < from_end.cost(arc.other) && from_start.cost(arc.other) + after <= limit)
                relax(arc.other, after + costing.turning(arc) + costing.passing(arc.other));
        }
    }
    return vias;
}

}  // namespace

std::vector<Via> find_vias(const Method& method, PathFinder& finder, Endpoints ends, Cost limit) {
    constexpr std::size_t kEnough = 60;
    if (method.hierarchy && limit < Hierarchy::kMaxDistance) {
        std::vector<Via> vias = vias_in_core(*method.hierarchy, finder.hierarchy_query(), ends, limit);
        if (vias.size() >= kEnough) return vias;
    }
    return vias_anywhere(method, finder, ends, limit);
}

}  // namespace chemin
