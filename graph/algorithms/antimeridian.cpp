#include "graph/algorithms/antimeridian.hpp"

namespace chemin {

std::vector<std::vector<api::Place>> cut_at_antimeridian(std::span<const api::Place> line) {
    std::vector<std::vector<api::Place>> pieces(1);
    for (const api::Place to : line) {
        const api::Place from = pieces.back().empty() ? to : pieces.back().back();
        if (std::abs(to.lon - from.lon) > 180) {
            const double edge = std::copysign(180, from.lon);
            const double east = to.lon + 2 * edge - from.lon;
            const double lat = std::lerp(from.lat, to.lat, east == 0 ? 0 : (edge - from.lon) / east);
            pieces.back().push_back({edge, lat});
            pieces.push_back({{-edge, lat}});
        }
        pieces.back().push_back(to);
    }
    return pieces;
}

std::vector<PlanarPolygon> cut_at_antimeridian(std::vector<PlanarPolygon> polygons) {
    std::vector<PlanarPolygon> pieces;
    for (PlanarPolygon& polygon : polygons) {
        if (std::ranges::all_of(polygon.front(), [](Vector point) { return std::abs(point.x) <= 180; })) {
            pieces.push_back(std::move(polygon));
            continue;
        }
        const bool is_anticlockwise = signed_area(polygon.front()) > 0;
        for (const double shift : {-360.0, 0.0, 360.0}) {
            for (PlanarPolygon& piece : clipped(polygon, {shift - 180, -90}, {shift + 180, 90})) {
                for (PlanarLine& ring : piece) {
                    for (Vector& point : ring) point.x -= shift;
                    if (((signed_area(ring) > 0) == is_anticlockwise) != (&ring == &piece.front()))
                        std::ranges::reverse(ring);
                }
                pieces.push_back(std::move(piece));
            }
        }
    }
    return pieces;
}

}  // namespace chemin
