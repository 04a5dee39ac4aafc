#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// A component is a vertex of the condensation.
using ComponentId = VertexId;

struct Partition {
    IdVector<VertexId, ComponentId> of;
    std::size_t count = 0;
};

Partition strong_components(const Graph& graph);
Partition weak_components(const Graph& graph);

/// The largest part of `parts` within each of the `groups`, by `sizes` of their vertices. Parts must not span groups.
IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 std::span<const std::int64_t> sizes);

/// The strongly connected components, and the arcs that join them one way.
struct Components {
    Array<ComponentId, VertexId> of;
    Graph condensation;

    static Components find(const Graph& graph);

    static void fields(auto& self, auto visit) {
        visit("of", self.of);
        visit("condensation", self.condensation);
    }
};

}  // namespace chemin
