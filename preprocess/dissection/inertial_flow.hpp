#pragma once

#include "preprocess/dissection/cell.hpp"

namespace chemin {

/// The side, 0 or 1, of each node of a connected cell, such that few edges are cut for the size of the smaller side.
/// Lines the nodes up in several directions, and takes minimum cuts between the two ends of each line (Schild and
/// Sommer, "On Balanced Separators in Road Networks", 2015).
IdVector<NodeId, std::uint8_t> bisect(const DissectionCell& cell, bool has_places);

}  // namespace chemin
