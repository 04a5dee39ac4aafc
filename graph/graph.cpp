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

    const auto listed_by = [&](VertexId Link::*own, VertexId Link::*other) {
        return Lists<Arc, VertexId>::group(vertex_count, [&](auto emit) {
            for (const Link& link : links) emit(link.*own, Arc{link.*other, link.cost});
        });
    };
    // One side after the other, so that only one is ever held plain.
    Graph graph;
    const auto pack_into = [](auto& side, const Lists<Arc, VertexId>& lists) {
        side = {lists.first, PairArray<Arc>{lists.items}.packed()};
    };
    pack_into(graph.out, listed_by(&Link::tail, &Link::head));
    pack_into(graph.in, listed_by(&Link::head, &Link::tail));
    return graph;
}

}  // namespace chemin
