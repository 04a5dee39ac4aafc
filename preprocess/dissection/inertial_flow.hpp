#pragma once

#include "preprocess/dissection/cell.hpp"

namespace chemin {

/// Inertial flow: sorts the nodes along several axes, and takes minimum cuts between the first and the last nodes on
/// each (Schild and Sommer, "On Balanced Separators in Road Networks", 2015). Without `has_places`, hop counts stand in
/// for coordinates.
///
/// Returns the side, 0 or 1, of each node, for the cut with the least capacity per node of its smaller side. `cell`
/// must be connected and have at least two nodes.
IdVector<NodeId, std::uint8_t> bisect(const DissectionCell& cell, bool has_places);

}  // namespace chemin
