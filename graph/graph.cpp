#include "graph/graph.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

Graph::OutLists Graph::out_lists(std::size_t vertex_count,
                                 const std::function<void(VertexId, std::vector<Arc>&)>& list_arcs) {
    std::vector<std::uint32_t> first(vertex_count + 1);
    std::vector<Arc> arcs;
    PairArray<Arc> items = PairArray<Arc>::pack([&](auto emit) {
        for (const VertexId tail : IdRange<VertexId>{vertex_count}) {
            arcs.clear();
            list_arcs(tail, arcs);
            std::ranges::sort(arcs, {}, [](Arc arc) { return std::pair{arc.other, arc.cost}; });
            const auto end = std::unique(arcs.begin(), arcs.end(), [](Arc a, Arc b) { return a.other == b.other; });
            std::for_each(arcs.begin(), end, emit);
            first[tail.value + 1] = first[tail.value] + static_cast<std::uint32_t>(end - arcs.begin());
        }
    });
    return {std::move(first), std::move(items)};
}

Graph Graph::from_out_lists(OutLists lists) {
    Graph graph{std::move(lists), {}};
    const auto in = Lists<Arc, VertexId>::group(graph.vertex_count(), [&](auto emit) {
        for (const VertexId tail : graph.vertices()) {
            for (const Arc arc : graph.out[tail]) emit(arc.other, Arc{tail, arc.cost});
        }
    });
    graph.in = {in.first, PairArray<Arc>{in.items}.packed()};
    return graph;
}

Graph Graph::from_links(std::size_t vertex_count, std::vector<Link> links) {
    assert(std::ranges::all_of(links, [&](const Link& link) { return link.head.value < vertex_count; }));
    auto lists = Lists<Arc, VertexId>::group(vertex_count, [&](auto emit) {
        for (const Link& link : links) emit(link.tail, Arc{link.head, link.cost});
    });
    links = std::vector<Link>{};
    OutLists out = out_lists(vertex_count, [&](VertexId tail, std::vector<Arc>& arcs) {
        arcs.assign(lists[tail].begin(), lists[tail].end());
    });
    lists = {};
    return from_out_lists(std::move(out));
}

}  // namespace chemin
