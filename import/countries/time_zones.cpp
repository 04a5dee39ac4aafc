#include "import/countries/time_zones.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "graph/algorithms/planar.hpp"
#include "support/embedded.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr double kStepsPerDegree = 1e4;

/// A line of the file that cmake/write_time_zones.js describes.
struct ZonePatch {
    Box box;
    std::string_view zone;
    std::optional<PreparedShape> shape{};

    bool contains(Coordinate place) const {
        return box.touches({place, place}) &&
               (!shape || shape->meets(Vector{place.lon() * kStepsPerDegree, place.lat() * kStepsPerDegree}));
    }
};

/// Removes a word from the front of `text`.
double take_steps(std::string_view& text) {
    const auto [word, rest] = cut(text, ' ');
    text = rest;
    return parse_number<int>(word).value();
}

std::vector<ZonePatch> patches_touching(const Box& bounds) {
    std::vector<ZonePatch> patches;
    for (std::string_view line : split(embedded_file("time_zones.txt").value(), '\n')) {
        const Vector low{take_steps(line), take_steps(line)};
        const Vector high{take_steps(line), take_steps(line)};
        const Box box{Coordinate::degrees(low.x / kStepsPerDegree, low.y / kStepsPerDegree),
                      Coordinate::degrees(high.x / kStepsPerDegree, high.y / kStepsPerDegree)};
        if (!box.touches(bounds)) continue;
        const auto [zone, rings] = cut(line, ';');
        patches.push_back({box, zone});
        if (rings.empty()) continue;
        PlanarPolygon polygon;
        for (std::string_view ring : split(rings, ';')) {
            polygon.emplace_back();
            for (Vector at = low; !ring.empty();)
                polygon.back().push_back(at = at + Vector{take_steps(ring), take_steps(ring)});
        }
        patches.back().shape = PreparedShape::of_polygon(polygon);
    }
    return patches;
}

/// The signs in these names are the reverse of the offsets'.
std::string nautical_zone(Coordinate place) { return fmt::format("Etc/GMT{:+}", -std::lround(place.lon() / 15)); }

/// Empty on the open sea.
std::vector<std::string_view> zones_of_edges(const Roads& roads) {
    std::vector<Coordinate> middles;
    Box bounds;
    for (const EdgeId edge : roads.edges.ids()) {
        middles.push_back(middle_of(roads, edge));
        bounds.extend(middles.back());
    }
    const std::vector<ZonePatch> patches = patches_touching(bounds);
    std::vector<std::string_view> zones;
    zones.reserve(middles.size());
    // Most edges lie in the box of the one before.
    auto first_of_box = patches.begin();
    for (const Coordinate middle : middles) {
        const auto has_box = [&](const ZonePatch& patch) { return patch.box.touches({middle, middle}); };
        if (first_of_box == patches.end() || !has_box(*first_of_box))
            first_of_box = std::ranges::find_if(patches, has_box);
        const auto found =
            std::find_if(first_of_box, patches.end(), [&](const ZonePatch& patch) { return patch.contains(middle); });
        zones.push_back(found != patches.end() ? found->zone : "");
    }
    return zones;
}

}  // namespace

void add_time_zones(Roads& roads) {
    const std::vector<std::string_view> of_edges = zones_of_edges(roads);
    std::map<std::string_view, std::size_t> counts;
    for (const std::string_view zone : of_edges) ++counts[zone];
    counts.erase("");
    std::vector<std::string_view> names;
    names.reserve(counts.size());
    for (const auto& [name, count] : counts) names.push_back(name);
    std::ranges::stable_sort(names, std::greater{}, [&](std::string_view name) { return counts[name]; });
    roads.time_zone = StoredText{names.empty() ? nautical_zone(roads.points[0]) : std::string{names.front()}};
    if (names.size() < 2) return;

    std::vector<ZoneId> ids;
    ids.reserve(of_edges.size());
    for (const std::string_view zone : of_edges)
        ids.emplace_back(zone.empty() ? 0 : std::ranges::find(names, zone) - names.begin());
    const auto list_names = [&](auto emit) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            for (const char letter : names[i]) emit(ZoneId{i}, letter);
        }
    };
    roads.time_zones = {Lists<char, ZoneId>::group(names.size(), list_names), std::move(ids)};
}

}  // namespace chemin
