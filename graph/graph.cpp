#include "graph/graph.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace chemin {

Graph Graph::from_links(std::size_t vertex_count, std::vector<Link> links) {
    assert(std::ranges::all_of(
        links, [&](const Link& link) { return link.tail.value < vertex_count && link.head.value < vertex_count; }));
    std::ranges::sort(links, {}, [](const Link& link) { return std::tuple{link.tail, link.head, link.cost}; });
    const auto parallel = [](const Link& a, const Link& b) { return a.tail == b.tail && a.head == b.head; };
    links.erase(std::unique(links.begin(), links.end(), parallel), links.end());

    // One side after the other, so that only one is ever held plain. The second is read off the first, so that the
    // links can be freed before either is packed.
    Graph graph;
    const auto pack_into = [&](auto& side, auto list_arcs) {
        const auto lists = Lists<Arc, VertexId>::group(vertex_count, list_arcs);
        links = std::vector<Link>{};
        side = {lists.first, PairArray<Arc>{lists.items}.packed()};
    };
    pack_into(graph.out, [&](auto emit) {
        for (const Link& link : links) emit(link.tail, Arc{link.head, link.cost});
    });
    pack_into(graph.in, [&](auto emit) {
        for (const VertexId tail : graph.vertices()) {
            for (const Arc arc : graph.out[tail]) emit(arc.other, Arc{tail, arc.cost});
        }
    });
    return graph;
}

}  // namespace chemin
