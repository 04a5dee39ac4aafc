#pragma once

#include <span>

#include "formats/json/json.hpp"
#include "routing/isochrone/raster.hpp"

namespace chemin {

void write_feature(Json& json, auto write_properties, auto write_geometry) {
    json.object([&] {
        json.member("type", "Feature");
        json.key("properties").object(write_properties);
        json.key("geometry");
        write_geometry();
    });
}

void write_point(Json& json, Coordinate point);
/// A LineString, or a MultiLineString if it crosses the antimeridian.
void write_cut_line(Json& json, std::span<const Coordinate> line);

/// A Polygon, or a MultiPolygon if there are more or fewer than one.
void write_areas(Json& json, std::span<const Outline> outlines);

}  // namespace chemin
