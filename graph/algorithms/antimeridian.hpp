#pragma once

#include "graph/algorithms/planar.hpp"

namespace chemin {

// GeoJSON wants shapes cut at 180° (RFC 7946, section 3.1.9), or a GIS draws them round the whole world.

/// The pieces of a line that takes the short way between its points. There is at least one.
std::vector<std::vector<api::Place>> cut_at_antimeridian(std::span<const api::Place> line);

/// For polygons in degrees, whose longitudes may run past ±180°. Each ring keeps its direction.
std::vector<PlanarPolygon> cut_at_antimeridian(std::vector<PlanarPolygon> polygons);

}  // namespace chemin
