#pragma once

#include <vector>

#include "graph/squares.hpp"

namespace chemin {

/// An outline and then its holes. Each ring repeats its first corner.
using CornerRings = std::vector<std::vector<CornerId>>;

/// A constrained Delaunay triangulation. Empty if the polygon is not valid. `corners` and `rings` must not be empty.
std::vector<Triangle> triangulate(std::span<const Corner> corners, const CornerRings& rings);

}  // namespace chemin
