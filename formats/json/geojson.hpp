#pragma once

#include "engine/options/options.hpp"
#include "formats/json/json.hpp"

namespace chemin {

void write_feature(Json& json, auto write_properties, auto write_geometry) {
    json.object([&] {
        json.member("type", "Feature");
        json.key("properties").object(write_properties);
        json.key("geometry");
        write_geometry();
    });
}

// GeoJSON's geometries, which are cut at the antimeridian.

void write_geometry(Json& json, api::Place point);
/// A LineString, or a MultiLineString if it is cut.
void write_geometry(Json& json, const std::vector<api::Place>& line);
void write_geometry(Json& json, const std::vector<std::vector<api::Place>>& lines);
/// A Polygon, or a MultiPolygon if there are more or fewer than one.
void write_geometry(Json& json, const std::vector<api::Area>& areas);

/// A line of OSRM's protocol: an encoded polyline, or one LineString wherever it runs.
void write_line(Json& json, std::span<const api::Place> line, Geometries geometries);

}  // namespace chemin
