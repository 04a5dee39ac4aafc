#pragma once

#include "graph/geo.hpp"
#include "graph/graph.hpp"

namespace chemin {

/// Places the vertices of a graph that has no coordinates, so that their distances in the plane are like those in arcs.
/// It is Pivot MDS (Brandes and Pich, 2007). The graph must have a vertex.
IdVector<VertexId, Vector> lay_out_graph(const Graph& graph);

}  // namespace chemin
