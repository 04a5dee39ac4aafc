#pragma once

#include <span>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// Drops the points that would move the line by less than a pixel on a screen that shows all of it (Douglas and
/// Peucker, 1973). `line` must not be empty.
std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line);

}  // namespace chemin
