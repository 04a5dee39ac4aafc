#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// A vertex's way to the one target of all.
struct FlowStep {
    Cost cost = kInfinity;
    VertexId next;
};

/// One wavefront from the target, on a graph whose arcs carry the whole cost.
IdVector<VertexId, FlowStep> flow_field(const Graph& graph, VertexId target);

}  // namespace chemin
