#pragma once

#include <span>

#include "graph/graph.hpp"

namespace chemin {

/// Sorts some vertices into an order in which to contract them before all others. Each time it takes the one whose
/// contraction could add the fewest shortcuts: arcs in times arcs out (Markowitz, 1957). That suits a small, dense part
/// of a graph, which has no good cut.
void order_greedily(const Graph& graph, std::span<VertexId> vertices);

}  // namespace chemin
