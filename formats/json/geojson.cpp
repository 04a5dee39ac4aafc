#include "formats/json/geojson.hpp"

#include "graph/algorithms/antimeridian.hpp"

namespace chemin {
namespace {

void write_outline(Json& json, const Outline& outline) {
    json.array([&] {
        for (const std::vector<Vector>& ring : outline) {
            json.array([&] {
                for (const Vector point : ring) {
                    json.array([&] {
                        json.value(Rounded<6>{point.x});
                        json.value(Rounded<6>{point.y});
                    });
                }
            });
        }
    });
}

}  // namespace

void write_areas(Json& json, std::span<const Outline> outlines) {
    json.object([&] {
        json.member("type", outlines.size() == 1 ? "Polygon" : "MultiPolygon");
        json.key("coordinates");
        if (outlines.size() == 1) return write_outline(json, outlines.front());
        json.array([&] {
            for (const Outline& outline : outlines) write_outline(json, outline);
        });
    });
}

void write_point(Json& json, Coordinate point) {
    json.object([&] {
        json.member("type", "Point");
        json.member("coordinates", point);
    });
}

void write_cut_line(Json& json, std::span<const Coordinate> line) {
    const std::vector<std::vector<Coordinate>> pieces = cut_at_antimeridian(line);
    const auto write_piece = [&](std::span<const Coordinate> piece) {
        json.array([&] {
            for (const Coordinate point : piece) json.value(point);
        });
    };
    json.object([&] {
        json.member("type", pieces.size() == 1 ? "LineString" : "MultiLineString");
        json.key("coordinates");
        pieces.size() == 1 ? write_piece(line) : json.array([&] { std::ranges::for_each(pieces, write_piece); });
    });
}

}  // namespace chemin
