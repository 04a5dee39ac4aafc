#include "formats/tiles/background_layers.hpp"

#include <array>

#include "formats/tiles/tile_layer.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

enum class BackgroundLayer : std::uint8_t { water, parks, railways, places };

/// In the order of `Background::Kind`.
constexpr auto kKindsInTiles = std::to_array<std::pair<BackgroundLayer, std::string_view>>({
    {BackgroundLayer::water, "sea"},
    {BackgroundLayer::water, "lake"},
    {BackgroundLayer::parks, "park"},
    {BackgroundLayer::parks, "wood"},
    {BackgroundLayer::water, "river"},
    {BackgroundLayer::water, "stream"},
    {BackgroundLayer::railways, "rail"},
    {BackgroundLayer::railways, "tram"},
});

class BackgroundPainter {
public:
    BackgroundPainter(const Background& background, const TileFrame& frame)
        : background_{background},
          frame_{frame},
          box_{frame.box()},
          // A client magnifies the deepest tiles that it asks for, so those keep all their detail.
          tolerance_{frame.zoom() < 14 ? 3.0 : 1.0},
          unseen_{tolerance_ * frame.metres_per_unit() / kMetresPerDegree * Coordinate::kPerDegree} {}

    /// `parts` are those of one feature that touch the tile.
    void paint(const Background::Feature& feature, std::span<const FeaturePartId> parts) {
        const std::string_view name = background_.text(feature.name);
        TileGeometry geometry;
        if (feature.kind == Background::Kind::place) {
            geometry.add_point(trace(parts.front()).front());
            return layer(BackgroundLayer::places)
                .add(geometry,
                     {{"name", name}, {"kind", background_.text(feature.place_kind)}, {"rank", feature.rank}});
        }
        if (Background::is_polygon(feature.kind)) {
            PlanarPolygon rings;
            for (const FeaturePartId part : parts) rings.push_back(trace(part));
            geometry.add_polygon(rings, tolerance_);
        } else {
            geometry.add_line(simplified(trace(parts.front()), tolerance_));
        }
        const auto& [which, kind] = kKindsInTiles.at(static_cast<std::size_t>(feature.kind));
        layer(which).add(geometry, {{"kind", kind}, {"name", name}});
    }

    void append_to(std::string& tile) const {
        for (const TileLayer& each : layers_) each.append_to(tile);
    }

private:
    TileLayer& layer(BackgroundLayer which) { return layers_[static_cast<std::size_t>(which)]; }

    /// Goes straight across each stretch whose box is outside the tile or too small to see. The straight line stays in
    /// that box, so nothing in the tile changes sides.
    PlanarLine trace(FeaturePartId part) const {
        constexpr std::size_t kRun = Background::kRun;
        const auto is_dull = [&](const Box& box) {
            return !box.touches(box_) || std::max(1.0 * box.max.x - box.min.x, 1.0 * box.max.y - box.min.y) < unseen_;
        };
        const std::size_t last = background_.points.first[part.value + 1] - 1;
        PlanarLine line;
        for (std::size_t i = background_.points.first[part.value]; i <= last;) {
            WorkLimit::spend(2);
            line.push_back(frame_.project(background_.points.items[i]));
            const std::size_t runs =
                i % kRun == 0 ? background_.run_boxes.dull_items(i / kRun, last / kRun, is_dull) : 0;
            i += std::max<std::size_t>(1, runs * kRun);
        }
        return line;
    }

    const Background& background_;
    const TileFrame& frame_;
    Box box_;
    double tolerance_;  ///< In tile units.
    double unseen_;     ///< The same in those of `Coordinate`.
    std::array<TileLayer, 4> layers_{TileLayer{"water"}, TileLayer{"parks"}, TileLayer{"railways"},
                                     TileLayer{"places"}};
};

}  // namespace

void append_background_layers(std::string& tile, const Background& background, std::span<const FeaturePartId> parts,
                              const TileFrame& frame) {
    BackgroundPainter painter{background, frame};
    while (!parts.empty()) {
        const FeatureId feature = background.feature_of[parts.front()];
        std::size_t count = 1;
        while (count < parts.size() && background.feature_of[parts[count]] == feature) ++count;
        painter.paint(background.features[feature], parts.first(count));
        parts = parts.subspan(count);
    }
    painter.append_to(tile);
}

}  // namespace chemin
