#include "formats/json/geojson.hpp"

#include "formats/polyline.hpp"
#include "graph/algorithms/antimeridian.hpp"

namespace chemin {
namespace {

void write_typed(Json& json, std::string_view type, auto write_coordinates) {
    json.object([&] {
        json.member("type", type);
        json.key("coordinates");
        write_coordinates();
    });
}

void write_positions(Json& json, std::span<const api::Place> line) {
    json.array([&] {
        for (const api::Place point : line) json.value(Coordinate::of(point));
    });
}

void write_rings(Json& json, const api::Area& area) {
    const auto write_ring = [&](const std::vector<api::Place>& ring) {
        json.array([&] {
            for (const api::Place point : ring) {
                json.array([&] {
                    json.value(Rounded<6>{point.lon});
                    json.value(Rounded<6>{point.lat});
                });
            }
        });
    };
    json.array([&] {
        write_ring(area.outline);
        std::ranges::for_each(area.holes, write_ring);
    });
}

}  // namespace

void write_geometry(Json& json, api::Place point) {
    write_typed(json, "Point", [&] { json.value(Coordinate::of(point)); });
}

void write_geometry(Json& json, const std::vector<api::Place>& line) {
    cut_at_antimeridian(line).size() == 1 ? write_line(json, line, Geometries::geojson)
                                          : write_geometry(json, std::vector<std::vector<api::Place>>{line});
}

void write_geometry(Json& json, const std::vector<std::vector<api::Place>>& lines) {
    write_typed(json, "MultiLineString", [&] {
        json.array([&] {
            for (const std::vector<api::Place>& line : lines) {
                for (const std::vector<api::Place>& piece : cut_at_antimeridian(line)) write_positions(json, piece);
            }
        });
    });
}

void write_geometry(Json& json, const std::vector<api::Area>& areas) {
    if (areas.size() == 1) return write_typed(json, "Polygon", [&] { write_rings(json, areas.front()); });
    write_typed(json, "MultiPolygon", [&] {
        json.array([&] {
            for (const api::Area& area : areas) write_rings(json, area);
        });
    });
}

void write_line(Json& json, std::span<const api::Place> line, Geometries geometries) {
    if (geometries == Geometries::geojson) return write_typed(json, "LineString", [&] { write_positions(json, line); });
    json.raw(line.size() * kPolylineBytesPerPoint + 2, [&](char* out) {
        *out = '"';
        out = write_polyline(out + 1, line, geometries == Geometries::polyline ? 5 : 6);
        *out = '"';
        return out + 1;
    });
}

}  // namespace chemin
