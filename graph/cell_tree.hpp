#pragma once

#include "graph/array.hpp"
#include "graph/graph.hpp"

namespace chemin {

using CellId = Id<struct CellTag>;

/// The cells of a nested dissection. A cell has vertices of its own, which separate its children. It does not depend on
/// any weights.
struct CellTree {
    Array<CellId, VertexId> cell_of;  ///< The cell whose own the vertex is.
    Array<CellId, CellId> parents;    ///< Invalid for a whole component.
    Lists<CellId, CellId> children;
    Lists<VertexId, CellId> own_vertices;
    /// The vertices outside a cell to which a search in each direction can leave it. Those of the opposite direction
    /// are the ones from which it can enter.
    BothWays<Lists<VertexId, CellId>> exits;

    std::size_t size() const { return parents.size(); }
};

}  // namespace chemin
