#pragma once

#include <span>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// The indexes of the points that a line needs to stay within `tolerance` of its course, both ends among them (Douglas
/// and Peucker, 1973). `points` must not be empty.
std::vector<std::size_t> salient_points(std::span<const Vector> points, double tolerance);

/// Drops the points that would move the line by less than a pixel on a screen that shows all of it. `line` must not be
/// empty.
std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line);

}  // namespace chemin
