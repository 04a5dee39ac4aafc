#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/algorithms/planar.hpp"

namespace chemin {

/// Drops the points that move a line by no more than `tolerance`. It must not be empty.
PlanarLine simplified(std::span<const Vector> line, double tolerance);

/// The geometry of one feature, as the commands of the Mapbox Vector Tile specification 2.1. It takes tile units, and
/// clips to the tile and its margin. All that is added must be of one type.
class TileGeometry {
public:
    enum class Type : std::uint8_t { point = 1, line = 2, polygon = 3 };

    /// At most one.
    void add_point(Vector place);
    /// Drops the points that fall on the same multiple of `grain`.
    void add_line(std::span<const Vector> line, int grain = 1);
    /// Its rings may cross themselves and each other, and may have any number of points.
    void add_polygon(const PlanarPolygon& polygon, double tolerance);

    Type type() const { return type_; }
    std::span<const std::uint32_t> commands() const { return commands_; }

private:
    struct Point {
        std::int32_t x = 0;
        std::int32_t y = 0;
        bool operator==(const Point&) const = default;
    };

    void visit(Vector place, int grain = 1);
    void finish_run();

    Type type_ = Type::line;
    std::vector<std::uint32_t> commands_;
    std::vector<Point> run_;
    Point cursor_;
};

}  // namespace chemin
