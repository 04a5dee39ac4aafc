#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// The cost from a vertex to the target, and the next vertex on the way there.
struct FlowStep {
    Cost cost = kInfinity;
    VertexId next;
};

/// Finds the step of every vertex towards `target` with one backward search. The arcs must carry the whole cost, as on
/// a plain graph or a grid.
IdVector<VertexId, FlowStep> flow_field(const Graph& graph, VertexId target);

}  // namespace chemin
