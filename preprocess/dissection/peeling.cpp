#include "preprocess/dissection/peeling.hpp"

#include <algorithm>
#include <array>

namespace chemin {
namespace {

using CellEdge = DissectionCell::Edge;

struct Incidence {
    std::array<std::uint32_t, 2> edges{};
    std::uint8_t degree = 0;  ///< Up to 3.
    /// A neighbour has gone in this round. Waiting for the next keeps the elimination tree of a chain shallow.
    bool must_wait = false;
};

void merge_parallel(std::vector<CellEdge>& edges) {
    const auto ends = [](const CellEdge& edge) {
        return std::uint64_t{std::min(edge.from, edge.to).value} << 32 | std::max(edge.from, edge.to).value;
    };
    std::ranges::sort(edges, {}, ends);
    edges.erase(std::unique(edges.begin(), edges.end(),
                            [&](const CellEdge& a, const CellEdge& b) { return ends(a) == ends(b); }),
                edges.end());
}

/// A contracted edge is left as a loop.
void peel_once(DissectionCell& cell, const std::function<void(NodeId, const CellEdge&)>& peeled) {
    IdVector<NodeId, Incidence> incidences(cell.nodes.size());
    for (std::uint32_t i = 0; i < cell.edges.size(); ++i) {
        for (const NodeId end : {cell.edges[i].from, cell.edges[i].to}) {
            Incidence& own = incidences[end];
            if (own.degree < 2) own.edges[own.degree] = i;
            if (own.degree < 3) ++own.degree;
        }
    }
    for (const NodeId node : incidences.ids()) {
        const Incidence own = incidences[node];
        if (own.degree == 0 || own.degree > 2 || own.must_wait) continue;
        CellEdge* contracted = &cell.edges[own.edges[0]];
        CellEdge* kept = &cell.edges[own.edges[own.degree - 1]];
        if (contracted->capacity < kept->capacity) std::swap(contracted, kept);
        const auto far_end = [&](const CellEdge* edge) { return edge->from == node ? edge->to : edge->from; };
        const NodeId neighbour = far_end(contracted);
        incidences[neighbour].must_wait = incidences[far_end(kept)].must_wait = true;
        peeled(node, *contracted);
        if (kept != contracted && far_end(kept) == neighbour) peeled({}, *kept);
        (kept->from == node ? kept->from : kept->to) = neighbour;
        contracted->from = contracted->to = neighbour;
    }
}

}  // namespace

void peel(DissectionCell& cell, bool merges_parallel, const std::function<void(NodeId, const CellEdge&)>& peeled) {
    for (std::size_t before = SIZE_MAX; cell.edges.size() < before - before / 50;) {
        before = cell.edges.size();
        peel_once(cell, peeled);
        std::erase_if(cell.edges, [](const CellEdge& edge) { return edge.from == edge.to; });
        if (merges_parallel) merge_parallel(cell.edges);
    }
}

}  // namespace chemin
