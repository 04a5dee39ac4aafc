#pragma once

#include <span>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// A point, a line, or an outline and then its holes.
using FeatureParts = std::vector<std::vector<Coordinate>>;

/// The polygons of the sea. `coast` has the land on its left, and comes in pieces of at least two points, in any order.
/// If it closes into islands, the sea covers the rest of the world. If the extract's edge cuts it, the sea ends at a
/// box round the extract. Where the pieces disagree, or more than a few of the points in `dry` would be under water,
/// there is no sea.
std::vector<FeatureParts> find_sea(std::span<const std::vector<Coordinate>> coast, std::span<const Coordinate> dry);

}  // namespace chemin
