#pragma once

#include "graph/customizable/skeleton.hpp"
#include "graph/graph.hpp"

namespace chemin {

/// Contracts the vertices in `order` without looking at weights. Throws `Error` for a graph without small cuts.
Skeleton build_skeleton(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex);

}  // namespace chemin
