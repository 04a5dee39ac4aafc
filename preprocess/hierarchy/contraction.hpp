#pragma once

#include "graph/graph.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Contracts the vertices in `order`, which must list each vertex once, without looking at weights. The core's table
/// will have about `core_entries_per_vertex` entries for each vertex.
///
/// Throws `Error` if the elimination tree gets too deep, as on a large graph without small cuts.
CchTopology contract(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex);

}  // namespace chemin
