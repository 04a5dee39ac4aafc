#pragma once

#include <string_view>

#include "graph/box_pyramid.hpp"

namespace chemin {

using FeatureId = Id<struct FeatureTag>;          ///< One polygon, line or point of the background.
using FeaturePartId = Id<struct FeaturePartTag>;  ///< A ring of a polygon, or all of a line or a point.

/// What a map shows under its roads: water, parks, railways and the names of towns. All profiles share it.
struct Background {
    /// Map files store these numbers. Polygons come first, then lines.
    enum class Kind : std::uint32_t { sea, lake, park, wood, river, stream, rail, tram, place };

    /// How many segments share a box of `run_boxes`.
    static constexpr std::size_t kRun = 16;

    struct Feature {
        Kind kind = Kind::place;
        std::uint32_t first_zoom = 0;
        TextId name;
        TextId place_kind;       ///< Of a place, as the gazetteer has it.
        std::uint32_t rank = 0;  ///< Of a place. The lower, the more important.
    };

    Lists<char, TextId> texts;
    PackedArray<Feature, FeatureId> features;  ///< By `first_zoom`, and then along a Hilbert curve.
    /// Ascending. A polygon's outline comes before its holes.
    PackedArray<FeatureId, FeaturePartId> feature_of;
    PackedLists<PackedArray<Coordinate>, FeaturePartId> points;  ///< A ring repeats its first.
    BoxPyramid part_boxes;
    /// Item `i` holds `points.items` from `i * kRun` to `(i + 1) * kRun`, both included. So a tile can pass over the
    /// stretches of a long coast that it does not show, as in a strip tree (Ballard, 1981).
    BoxPyramid run_boxes;

    static constexpr bool is_polygon(Kind kind) { return kind <= Kind::wood; }
    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }

    static void fields(auto& self, auto visit) {
        visit("texts", self.texts);
        visit("features", self.features);
        visit("feature_of", self.feature_of);
        visit("points", self.points);
        visit("part_boxes", self.part_boxes);
        visit("run_boxes", self.run_boxes);
    }
};

}  // namespace chemin
