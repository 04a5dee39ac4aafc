#pragma once

#include "graph/algorithms/connectivity.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// The components of the graph without the arcs out of the vertices that `weights` close.
inline Components find_open_components(const Graph& graph, const StoredWeights& weights) {
    VertexSet is_open;
    for (const Weight weight : weights.of_vertex) is_open.push_back(weight != StoredWeights::kClosed);
    return find_components(graph, is_open);
}

}  // namespace chemin
