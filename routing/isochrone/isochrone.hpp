#pragma once

#include "routing/isochrone/raster.hpp"
#include "routing/isochrone/reach.hpp"
#include "routing/router.hpp"

namespace chemin {

/// Snaps the centre of an isochrone: to the nearest road if a route leads from there to the fallback (backward: from
/// the fallback to there), and otherwise to the fallback. Throws `Refusal` if no road is near.
Snap isochrone_centre(Router& router, const Costing& costing, const Waypoint& waypoint, Direction direction);

/// Outlines the land that lies close to a reached road, and nearer to it than to any unreached one. `network` must have
/// roads. Points are in degrees, and longitudes may run past the antimeridian.
std::vector<Outline> outline_reach(const LiveNetwork& network, Coordinate centre,
                                   std::span<const EdgeInterval> reached);

}  // namespace chemin
