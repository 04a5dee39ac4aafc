#pragma once

#include <cstdint>

#include "graph/geo.hpp"

namespace chemin {

/// One tile of the Web Mercator grid.
class TileFrame {
public:
    static constexpr int kExtent = 4096;
    /// How far a tile reaches beyond its edges, so that wide lines join up across tiles.
    static constexpr int kMargin = 128;
    static constexpr std::uint32_t kDeepestZoom = 22;

    /// Throws `Refusal` if there is no such tile.
    static TileFrame at(std::uint32_t zoom, std::uint32_t x, std::uint32_t y);

    /// The tile must exist.
    TileFrame(int zoom, std::uint32_t x, std::uint32_t y);

    int zoom() const { return zoom_; }
    /// With the margin.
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

}  // namespace chemin
