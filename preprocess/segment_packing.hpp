#pragma once

#include "graph/roads.hpp"
#include "graph/segment_tree.hpp"

namespace chemin {

/// Builds the spatial index of the roads: sorts short runs of segments along a Hilbert curve, and groups them level by
/// level into an R-tree.
SegmentTree pack_segments(const Roads& roads);

}  // namespace chemin
