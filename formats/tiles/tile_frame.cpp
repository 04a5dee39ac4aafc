#include "formats/tiles/tile_frame.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "support/refusal.hpp"

namespace chemin {

TileFrame::TileFrame(int zoom, std::uint32_t x, std::uint32_t y)
    : zoom_{zoom}, world_size_{std::ldexp(kExtent, zoom)}, corner_{Vector{1.0 * x, 1.0 * y} * kExtent} {}

Box TileFrame::box() const {
    const auto unproject = [&](Vector inside) {
        const Vector share = (corner_ + inside) * (1 / world_size_);
        return Coordinate::degrees(std::clamp(share.x * 360 - 180, -180.0, 180.0),
                                   std::atan(std::sinh(std::numbers::pi * (1 - 2 * share.y))) / kRadiansPerDegree);
    };
    return {unproject({-kMargin, kExtent + kMargin}), unproject({kExtent + kMargin, -kMargin})};
}

double TileFrame::metres_per_unit() const {
    constexpr double kEquatorMetres = 40'075'000;
    const double latitude = std::max(std::abs(box().min.lat()), std::abs(box().max.lat()));
    return kEquatorMetres * std::cos(latitude * kRadiansPerDegree) / world_size_;
}

Vector TileFrame::project(Coordinate place) const {
    const double north =
        std::atanh(std::sin(std::clamp(place.lat(), -89.0, 89.0) * kRadiansPerDegree)) / std::numbers::pi;
    return Vector{place.lon() / 360 + 0.5, (1 - north) / 2} * world_size_ - corner_;
}

TileFrame TileFrame::at(std::uint32_t zoom, std::uint32_t x, std::uint32_t y) {
    if (zoom <= kDeepestZoom && (x | y) >> zoom == 0) return {static_cast<int>(zoom), x, y};
    throw Refusal{Code::invalid_url,
                  fmt::format("There is no tile {}/{}/{}; zooms go up to {}", zoom, x, y, kDeepestZoom)};
}

}  // namespace chemin
