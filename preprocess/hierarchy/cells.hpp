#pragma once

#include "graph/cell_tree.hpp"
#include "graph/hierarchy.hpp"

namespace chemin {

/// Groups the elimination tree of a hierarchy on `graph` into cells.
CellTree find_cells(const Graph& graph, const Hierarchy& hierarchy);

}  // namespace chemin
