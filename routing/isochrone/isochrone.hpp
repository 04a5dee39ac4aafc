#pragma once

#include "routing/isochrone/raster.hpp"
#include "routing/isochrone/reach.hpp"
#include "routing/router.hpp"

namespace chemin {

/// The snap of an isochrone: the nearest or, if that has no route to or from it, its fallback. Throws `Refusal`.
Snap isochrone_centre(Router& router, const Costing& costing, const Waypoint& waypoint, Direction direction);

/// The land that lies nearer to a reached road than to any other, and not far from it. Points are in degrees;
/// longitudes run on past the antimeridian.
std::vector<Outline> outline_reach(const LiveNetwork& network, Coordinate centre,
                                   std::span<const EdgeInterval> reached);

}  // namespace chemin
