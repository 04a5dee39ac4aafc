#pragma once

#include "graph/graph.hpp"

namespace chemin {

/// A component is a vertex of the condensation.
using ComponentId = VertexId;

/// The strongly connected components of a graph. They tell at once that there is no path, which a search would learn
/// only by exhausting the graph.
struct Components {
    PackedArray<ComponentId, VertexId> of;
    Graph condensation;  ///< An arc for each pair of components that an arc of the graph joins.

    static void fields(auto& self, auto visit) {
        visit("of", self.of);
        visit("condensation", self.condensation);
    }
};

}  // namespace chemin
