#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// An arc among the vertices that are not yet contracted.
struct Bridge {
    VertexId other;
    Weight weight = 0;
    VertexId middle;         ///< The vertex whose contraction made it; none for an arc of the graph.
    std::uint32_t hops = 1;  ///< The arcs of the graph that it spans.
};

/// The bridges out of and into each vertex. A contracted vertex keeps those that it had last, which all lead upward.
using Overlay = IdVector<VertexId, BothWays<std::vector<Bridge>>>;

/// A bridge that contracting its middle would add.
struct NewBridge {
    VertexId tail;
    Bridge bridge;
};

}  // namespace chemin
