#pragma once

#include <algorithm>

#include "graph/algorithms/connectivity.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// The components of the graph without the arcs out of the vertices that `weights` close.
inline Components find_open_components(const Graph& graph, const StoredWeights& weights) {
    const auto is_open = [](Weight weight) { return weight != StoredWeights::kClosed; };
    if (std::ranges::all_of(weights.of_vertex, is_open)) return find_components(graph);
    return find_components(subgraph(graph, [&](VertexId tail, VertexId) { return is_open(weights.of_vertex[tail]); }));
}

}  // namespace chemin
