#pragma once

#include <functional>

#include "preprocess/dissection/cell.hpp"

namespace chemin {

/// Takes the edges off nodes that have one or two, in rounds, for as long as that leaves many more such nodes. One edge
/// is contracted, and the other then joins the node's neighbours. `peeled(node, edge)` gets each contracted edge, in an
/// order that needs hardly any shortcuts. It also gets, without a node, an edge that has become a loop.
///
/// Dead ends and chains are more than half of a road network, and no search for a cut then has to walk along them.
/// With `merges_parallel`, two edges between the same nodes count as one.
void peel(DissectionCell& cell, bool merges_parallel,
          const std::function<void(NodeId node, const DissectionCell::Edge& edge)>& peeled);

}  // namespace chemin
