#include "formats/tiles/tile_frame.hpp"

#include <algorithm>
#include <optional>

#include <protozero/varint.hpp>

namespace chemin {
namespace {

constexpr double kMargin = 128;
constexpr double kLow = -kMargin;
constexpr double kHigh = TileFrame::kExtent + kMargin;

/// The fractions of a segment between which it lies in the tile (Liang and Barsky, 1984).
std::optional<std::pair<double, double>> clip(Vector from, Vector along) {
    double enter = 0;
    double leave = 1;
    for (const auto& [start, step] : {std::pair{from.x, along.x}, {from.y, along.y}}) {
        if (step == 0 && (start < kLow || start > kHigh)) return std::nullopt;
        if (step == 0) continue;
        const auto [near, far] = std::minmax({(kLow - start) / step, (kHigh - start) / step});
        enter = std::max(enter, near);
        leave = std::min(leave, far);
    }
    return enter <= leave ? std::optional{std::pair{enter, leave}} : std::nullopt;
}

}  // namespace

TileFrame::TileFrame(int zoom, std::uint32_t x, std::uint32_t y)
    : zoom_{zoom}, world_size_{std::ldexp(kExtent, zoom)}, corner_{Vector{1.0 * x, 1.0 * y} * kExtent} {}

Box TileFrame::box() const {
    const auto unproject = [&](Vector inside) {
        const Vector share = (corner_ + inside) * (1 / world_size_);
        return Coordinate::degrees(std::clamp(share.x * 360 - 180, -180.0, 180.0),
                                   std::atan(std::sinh(std::numbers::pi * (1 - 2 * share.y))) / kRadiansPerDegree);
    };
    return {unproject({kLow, kHigh}), unproject({kHigh, kLow})};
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

void TileLines::add(std::span<const Vector> line, int grain) {
    const auto visit = [&](Vector place) {
        const Point point{static_cast<std::int32_t>(std::lrint(place.x / grain) * grain),
                          static_cast<std::int32_t>(std::lrint(place.y / grain) * grain)};
        if (run_.empty() || run_.back() != point) run_.push_back(point);
    };
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vector along = line[i] - line[i - 1];
        const auto part = clip(line[i - 1], along);
        if (!part) continue;
        if (run_.empty()) visit(line[i - 1] + along * part->first);
        visit(line[i - 1] + along * part->second);
        if (part->second < 1) finish_run();
    }
    finish_run();
}

void TileLines::finish_run() {
    constexpr std::uint32_t kMoveTo = 1;
    constexpr std::uint32_t kLineTo = 2;
    for (std::size_t i = 0; run_.size() > 1 && i < run_.size(); ++i) {
        if (i == 0) commands_.push_back(kMoveTo | 1 << 3);
        if (i == 1) commands_.push_back(kLineTo | static_cast<std::uint32_t>(run_.size() - 1) << 3);
        commands_.push_back(protozero::encode_zigzag32(run_[i].x - cursor_.x));
        commands_.push_back(protozero::encode_zigzag32(run_[i].y - cursor_.y));
        cursor_ = run_[i];
    }
    run_.clear();
}

}  // namespace chemin
