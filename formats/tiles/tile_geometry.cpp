#include "formats/tiles/tile_geometry.hpp"

#include <algorithm>
#include <optional>

#include <protozero/varint.hpp>

#include "formats/tiles/tile_frame.hpp"
#include "routing/simplify.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

constexpr double kLow = -TileFrame::kMargin;
constexpr double kHigh = TileFrame::kExtent + TileFrame::kMargin;

constexpr std::uint32_t kMoveTo = 1;
constexpr std::uint32_t kLineTo = 2;
constexpr std::uint32_t kClosePath = 7;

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

/// Cuts off what lies beyond one side of the tile (Sutherland and Hodgman, 1974). Pieces stay joined along that side.
/// Boost.Geometry's `intersection` takes eleven times as long for a ring of 400 corners.
PlanarLine clip_ring(const PlanarLine& ring, double Vector::*axis, double side) {
    const auto is_inside = [&](Vector point) { return side == kLow ? point.*axis >= side : point.*axis <= side; };
    PlanarLine kept;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        const Vector from = ring[i - 1];
        const Vector to = ring[i];
        if (is_inside(from) != is_inside(to))
            kept.emplace_back(from + (to - from) * ((side - from.*axis) / (to.*axis - from.*axis))).*axis = side;
        if (is_inside(to)) kept.push_back(to);
    }
    if (!kept.empty()) kept.push_back(kept.front());
    return kept;
}

/// Clipped, simplified and rounded. Empty if nothing is left of it.
PlanarLine fit_ring(PlanarLine ring, double tolerance) {
    for (const auto axis : {&Vector::x, &Vector::y}) ring = clip_ring(clip_ring(ring, axis, kLow), axis, kHigh);
    if (ring.empty()) return {};
    ring = simplified(ring, tolerance);
    for (Vector& point : ring) point = {std::round(point.x), std::round(point.y)};
    return signed_area(ring) == 0 ? PlanarLine{} : ring;
}

}  // namespace

PlanarLine simplified(std::span<const Vector> line, double tolerance) {
    PlanarLine kept;
    for (const std::size_t i : salient_points(line, tolerance)) kept.push_back(line[i]);
    return kept;
}

void TileGeometry::add_point(Vector place) {
    type_ = Type::point;
    if (!clip(place, {})) return;
    visit(place);
    finish_run();
}

void TileGeometry::add_line(std::span<const Vector> line, int grain) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vector along = line[i] - line[i - 1];
        const auto part = clip(line[i - 1], along);
        if (!part) continue;
        if (run_.empty()) visit(line[i - 1] + along * part->first, grain);
        visit(line[i - 1] + along * part->second, grain);
        if (part->second < 1) finish_run();
    }
    finish_run();
}

void TileGeometry::add_polygon(const PlanarPolygon& polygon, double tolerance) {
    constexpr std::size_t kStepsPerCorner = 16;
    type_ = Type::polygon;
    PlanarPolygon fitted;
    for (const PlanarLine& whole : polygon) {
        PlanarLine ring = fit_ring(whole, tolerance);
        if (ring.empty() && fitted.empty()) return;
        WorkLimit::spend(kStepsPerCorner * ring.size());
        if (!ring.empty()) fitted.push_back(std::move(ring));
    }
    // Clipping and simplifying make rings touch and cross, which the specification forbids.
    for (PlanarPolygon& rings : repaired(fitted)) {
        for (PlanarLine& ring : rings) {
            // A reader tells an outline from a hole by the sign of its area.
            if ((signed_area(ring) > 0) != (&ring == rings.data())) std::ranges::reverse(ring);
            for (const Vector corner : ring) visit(corner);
            run_.pop_back();
            finish_run();
            commands_.push_back(kClosePath | 1 << 3);
        }
    }
}

void TileGeometry::visit(Vector place, int grain) {
    const Point point{static_cast<std::int32_t>(std::lrint(place.x / grain) * grain),
                      static_cast<std::int32_t>(std::lrint(place.y / grain) * grain)};
    if (run_.empty() || run_.back() != point) run_.push_back(point);
}

void TileGeometry::finish_run() {
    if (type_ == Type::line && run_.size() == 1) run_.clear();
    for (std::size_t i = 0; i < run_.size(); ++i) {
        if (i == 0) commands_.push_back(kMoveTo | 1 << 3);
        if (i == 1) commands_.push_back(kLineTo | static_cast<std::uint32_t>(run_.size() - 1) << 3);
        commands_.push_back(protozero::encode_zigzag32(run_[i].x - cursor_.x));
        commands_.push_back(protozero::encode_zigzag32(run_[i].y - cursor_.y));
        cursor_ = run_[i];
    }
    run_.clear();
}

}  // namespace chemin
