#pragma once

#include "graph/hierarchy.hpp"
#include "preprocess/contraction/overlay.hpp"

namespace chemin {

/// Lays out a fully contracted overlay for queries. `order` lists the vertices as they were contracted.
Hierarchy assemble_hierarchy(Overlay overlay, std::vector<VertexId> order);

}  // namespace chemin
