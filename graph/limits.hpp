#pragma once

#include "graph/directed_edge.hpp"
#include "graph/size.hpp"
#include "graph/sparse_array.hpp"

namespace chemin {

/// The limits on size, weight and load. The graph also has the roads that are too small for the profile's own vehicle,
/// so that a request may give a smaller one. The stored weights close them.
struct Limits {
    Size vehicle;  ///< The profile's own.
    SparseArray<Size, DirectedEdge> of_edges;
    /// Limits that depend on how a road is reached. A road has an extra vertex for those who come through a narrow
    /// gate, and one for through traffic if its limit excepts deliveries.
    SparseArray<Size, VertexId> of_vertices;

    static void fields(auto& self, auto visit) {
        visit("vehicle", self.vehicle);
        visit("of_edges", self.of_edges);
        visit("of_vertices", self.of_vertices);
    }
};

}  // namespace chemin
