#include "import/background/feature_finder.hpp"

#include <set>

#include "graph/algorithms/planar.hpp"
#include "import/osm/assembly.hpp"
#include "support/unicode.hpp"

namespace chemin {
namespace {

Tags tags_of_way(const Extract::Way& way) { return {way.tags, {OsmType::way, way.id}}; }

bool is_closed_way(const Extract::Way& way) { return way.nodes.size() >= 4 && way.nodes.front() == way.nodes.back(); }

/// The stretches of a way between its missing nodes. It is cut at the antimeridian too, as tiles are.
std::vector<std::vector<Coordinate>> located_stretches(const Extract& extract, const Extract::Way& way) {
    std::vector<std::vector<Coordinate>> stretches(1);
    for (const NodeIndex node : way.nodes) {
        const std::optional<Coordinate>& place = extract.locations[node];
        const std::vector<Coordinate>& last = stretches.back();
        if (!last.empty() && place == last.back()) continue;
        if (!last.empty() && (!place || std::abs(std::int64_t{place->x} - last.back().x) > Coordinate::kHalfTurn))
            stretches.emplace_back();
        if (place) stretches.back().push_back(*place);
    }
    std::erase_if(stretches, [](const std::vector<Coordinate>& stretch) { return stretch.size() < 2; });
    return stretches;
}

/// An even sample of the nodes of the roads that lie on the ground.
std::vector<Coordinate> dry_places(const Extract& roads) {
    constexpr std::size_t kSamples = 20'000;
    const std::size_t step = roads.node_ids.size() / kSamples + 1;
    std::vector<Coordinate> places;
    std::size_t count = 0;
    for (const Extract::Way& way : roads.ways) {
        const Tags tags = tags_of_way(way);
        if (!tags.has("highway") || tags["route"] == "ferry" || tags.has("man_made") ||
            !is_one_of(tags["bridge"], {"", "no"}) || !is_one_of(tags["tunnel"], {"", "no"}))
            continue;
        for (const NodeIndex node : way.nodes) {
            if (roads.locations[node] && count++ % step == 0) places.push_back(*roads.locations[node]);
        }
    }
    return places;
}

/// The zoom at which a polygon is as large as a square of a few pixels.
std::uint32_t zoom_that_shows(std::span<const Coordinate> outline) {
    constexpr double kPixels = 4;
    constexpr double kPixelsPerTile = 512;
    constexpr double kLatestZoom = 14;
    const Plane plane{outline.front()};
    PlanarLine ring;
    for (const Coordinate place : outline) ring.push_back(plane.project(place));
    const double world_metres = 360 * kMetresPerDegree * std::cos(outline.front().lat() * kRadiansPerDegree);
    const double side_metres = std::max(1.0, std::sqrt(std::abs(signed_area(ring))));
    const double zoom = std::log2(kPixels / kPixelsPerTile * world_metres / side_metres);
    return static_cast<std::uint32_t>(std::clamp(std::ceil(zoom), 0.0, kLatestZoom));
}

class FeatureFinder {
public:
    explicit FeatureFinder(Extract extract) : extract_{std::move(extract)} {}

    void add_sea(const Extract& roads) {
        std::vector<std::vector<Coordinate>> coast;
        for (const Extract::Way& way : extract_.ways) {
            if (is_coastline(tags_of_way(way)))
                std::ranges::move(located_stretches(extract_, way), std::back_inserter(coast));
        }
        if (coast.empty()) return;
        for (FeatureParts& rings : find_sea(coast, dry_places(roads)))
            found_.push_back({{Background::Kind::sea}, std::move(rings)});
    }

    void add_lines() {
        for (const Extract::Way& way : extract_.ways) {
            const Tags tags = tags_of_way(way);
            const std::optional<BackgroundStyle> style = background_style(tags);
            if (!style || Background::is_polygon(style->kind)) continue;
            for (std::vector<Coordinate>& line : located_stretches(extract_, way)) add(*style, tags, {std::move(line)});
        }
    }

    /// Call it last: it takes the missing nodes out of the ways, so that a polygon ends where the extract does.
    void add_polygons() {
        for (Extract::Way& way : extract_.ways) {
            const bool was_closed = is_closed_way(way);
            const std::span<NodeIndex> all = way.nodes;
            way.nodes = {all.begin(), std::remove_if(all.begin(), all.end(),
                                                     [&](NodeIndex node) { return !extract_.locations[node]; })};
            if (!was_closed || way.nodes.size() < 3 || is_closed_way(way)) continue;
            way.nodes = all.first(way.nodes.size() + 1);
            way.nodes.back() = way.nodes.front();
        }
        for (const Extract::Relation& relation : extract_.multipolygons) add_multipolygon(relation);
        for (const WayIndex index : IdRange<WayIndex>{extract_.ways.size()}) {
            if (!is_closed_way(extract_.ways[index])) continue;
            const Tags tags = tags_of_way(extract_.ways[index]);
            const std::optional<BackgroundStyle> style = background_style(tags);
            if (style && Background::is_polygon(style->kind) && !outlines_.contains({index, style->kind}))
                add_assembled(*style, tags, {&index, 1});
        }
    }

    void add_places(const Gazetteer& gazetteer) {
        constexpr std::uint32_t kAboveAllImportance = 300;
        for (const Gazetteer::Place place : gazetteer.places) {
            const std::string_view kind = gazetteer.text(place.kind);
            const std::optional<std::uint32_t> zoom = first_zoom_of_place(kind);
            if (!zoom) continue;
            found_.push_back({{Background::Kind::place, *zoom},
                              FeatureParts(1, std::vector(1, place.location)),
                              std::string{gazetteer.text(place.name)},
                              std::string{kind},
                              kAboveAllImportance - place.importance});
        }
    }

    std::vector<FoundFeature> finish() && { return std::move(found_); }

private:
    void add(BackgroundStyle style, const Tags& tags, FeatureParts parts) {
        using Kind = Background::Kind;
        const bool is_water = style.kind == Kind::lake || style.kind == Kind::river || style.kind == Kind::stream;
        found_.push_back({style, std::move(parts), is_water ? as_valid_utf8(tags["name"]) : ""});
    }

    /// Returns whether the ways enclose anything.
    bool add_assembled(BackgroundStyle style, const Tags& tags, std::span<const WayIndex> ways) {
        const std::vector<NodeRings> polygons = assemble_polygons(extract_, ways);
        for (const NodeRings& rings : polygons) {
            FeatureParts parts;
            for (const std::vector<NodeIndex>& ring : rings) {
                std::ranges::transform(ring, std::back_inserter(parts.emplace_back()),
                                       [&](NodeIndex node) { return *extract_.locations[node]; });
            }
            const auto [west, east] = std::ranges::minmax(parts.front(), {}, &Coordinate::x);
            if (std::int64_t{east.x} - west.x > Coordinate::kHalfTurn) continue;  // It would go round the world.
            const std::uint32_t zoom = std::max(style.first_zoom, zoom_that_shows(parts.front()));
            add({style.kind, zoom}, tags, std::move(parts));
        }
        return !polygons.empty();
    }

    void add_multipolygon(const Extract::Relation& relation) {
        const Tags tags{relation.tags, {OsmType::relation, relation.id}};
        const std::optional<BackgroundStyle> style = background_style(tags);
        if (!style || !Background::is_polygon(style->kind)) return;
        std::set<WayIndex> outer;
        std::set<WayIndex> all;
        for (const auto& [object, role] : relation.members) {
            if (object.type != OsmType::way) continue;
            const WayIndex way = extract_.find_way(object.id);
            const bool is_there = way.valid() && extract_.ways[way].nodes.size() >= 2;
            if (!is_there && role != "inner") return;  // Without its shore, a lake's islands would pass for lakes.
            if (is_there) all.insert(way);
            if (role != "inner") outer.insert(way);
        }
        if (outer.empty() || !add_assembled(*style, tags, std::vector(all.begin(), all.end()))) return;
        for (const WayIndex way : outer) outlines_.emplace(way, style->kind);
    }

    Extract extract_;
    /// An outer way that repeats the tags of its multipolygon would fill the holes.
    std::set<std::pair<WayIndex, Background::Kind>> outlines_;
    std::vector<FoundFeature> found_;
};

}  // namespace

std::vector<FoundFeature> find_features(Extract background, const Extract& roads, const Gazetteer& gazetteer) {
    FeatureFinder finder{std::move(background)};
    finder.add_sea(roads);
    finder.add_lines();
    finder.add_places(gazetteer);
    finder.add_polygons();
    return std::move(finder).finish();
}

}  // namespace chemin
