#pragma once

#include <string>

#include "routing/route.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// A Feature: the whole line, with the route's totals as its properties.
std::string as_geojson(const Costing& costing, const Route& route);
/// GPX 1.1: a route of the maneuvers, and a track of the whole line.
std::string as_gpx(const Costing& costing, const Route& route, std::string_view language);

}  // namespace chemin
