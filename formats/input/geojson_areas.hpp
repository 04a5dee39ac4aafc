#pragma once

#include "chemin/request.hpp"
#include "formats/input/json_document.hpp"

namespace chemin {

// Lines and areas from JSON. Every complaint is a `Refusal` that names `meaning`.

/// An array of `[longitude, latitude]`.
std::vector<api::Place> read_line(const JsonValue& value, std::string_view meaning);

/// Any GeoJSON that comes down to polygons, or an array of such.
std::vector<api::Area> read_polygons(const JsonValue& value, std::string_view meaning);

/// Appends the value of the option `areas`.
void read_areas(const JsonValue& value, std::vector<api::AreaFactor>& areas);

}  // namespace chemin
