#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// The first step of a contraction: ranks the vertices, and finds their elimination tree and its core. The result has
/// no shortcuts yet. `order` must list each vertex once. The core's table will have about `core_entries_per_vertex`
/// entries for each vertex.
///
/// Throws `Error` if the tree gets too deep, as on a large graph without small cuts.
CchTopology rank_vertices(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex);

}  // namespace chemin
