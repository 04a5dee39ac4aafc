#pragma once

#include <vector>

#include "graph/algorithms/connectivity.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// The components of the graph without the arcs out of the vertices that `weights` close.
inline Components find_open_components(const Graph& graph, const StoredWeights& weights) {
    std::vector<Link> links;
    for (const VertexId tail : graph.vertices()) {
        if (weights.passing(tail) == kInfinity) continue;
        for (const Arc& arc : graph.out[tail]) links.push_back({tail, arc.other});
    }
    return find_components(Graph::from_links(graph.vertex_count(), std::move(links)));
}

}  // namespace chemin
