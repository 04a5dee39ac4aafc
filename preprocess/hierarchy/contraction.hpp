#pragma once

#include "graph/graph.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Contracts the vertices in `order` without looking at weights. Throws `Error` for a graph without small cuts.
CchTopology contract(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex);

}  // namespace chemin
