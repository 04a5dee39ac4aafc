#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// One tile of the Web Mercator grid.
class TileFrame {
public:
    static constexpr int kExtent = 4096;

    static constexpr std::uint32_t kDeepestZoom = 22;

    static bool exists(std::uint32_t zoom, std::uint32_t x, std::uint32_t y) {
        return zoom <= kDeepestZoom && (x | y) >> zoom == 0;
    }

    /// The tile must exist.
    TileFrame(int zoom, std::uint32_t x, std::uint32_t y);

    int zoom() const { return zoom_; }
    /// With a margin, so that wide lines join up across tiles.
    Box box() const;
    /// Along the side that is nearer a pole.
    double metres_per_unit() const;
    /// In tile units.
    Vector project(Coordinate place) const;

private:
    int zoom_;
    double world_size_;
    Vector corner_;
};

/// The geometry of one feature, as the commands of the Mapbox Vector Tile specification 2.1.
class TileLines {
public:
    /// Clips the line to the tile and its margin, and drops the points that fall on the same multiple of `grain`.
    void add(std::span<const Vector> line, int grain);
    std::span<const std::uint32_t> commands() const { return commands_; }

private:
    struct Point {
        std::int32_t x = 0;
        std::int32_t y = 0;
        bool operator==(const Point&) const = default;
    };

    void finish_run();

    std::vector<std::uint32_t> commands_;
    std::vector<Point> run_;
    Point cursor_;
};

}  // namespace chemin
