#pragma once

#include "graph/roads.hpp"
#include "graph/segment_tree.hpp"

namespace chemin {

SegmentTree pack_segments(const Roads& roads);

}  // namespace chemin
