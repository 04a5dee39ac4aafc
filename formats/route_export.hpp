#pragma once

#include "chemin/results.hpp"

namespace chemin {

/// A Feature with the route's line and totals.
std::string as_geojson(const api::DetailedRoute& route);

/// The steps as a route, and the line as a track. That has heights if the legs have the annotation `elevation`.
std::string as_gpx(const api::DetailedRoute& route);

/// A whole file of GPX round its routes and tracks, and the attributes of one of their points.
std::string gpx_file(std::string_view content);
std::string gpx_attributes(api::Place place);

}  // namespace chemin
