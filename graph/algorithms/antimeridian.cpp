#include "graph/algorithms/antimeridian.hpp"

namespace chemin {

std::vector<std::vector<Coordinate>> cut_at_antimeridian(std::span<const Coordinate> line) {
    std::vector<std::vector<Coordinate>> pieces(1);
    for (const Coordinate to : line) {
        const Coordinate from = pieces.back().empty() ? to : pieces.back().back();
        if (const std::int64_t east = eastward(from, to); from.x + east != to.x) {
            const auto edge = static_cast<std::int32_t>(from.x > 0 ? Coordinate::kHalfTurn : -Coordinate::kHalfTurn);
            const double share = east == 0 ? 0 : static_cast<double>(edge - from.x) / static_cast<double>(east);
            const auto y = static_cast<std::int32_t>(from.y + std::lrint(share * (to.y - from.y)));
            pieces.back().push_back({edge, y});
            pieces.push_back({{-edge, y}});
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
