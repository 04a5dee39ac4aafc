#include "import/osm/completion.hpp"

#include <fmt/core.h>

#include "import/tags/tags.hpp"
#include "import/tags/values.hpp"

namespace chemin {
namespace {

/// The ways on which the ferry sails, without its piers and access roads. A missing one has an invalid index.
std::vector<WayIndex> sailed_ways(const Extract& extract, const Extract::Relation& route) {
    std::vector<WayIndex> ways;
    for (const auto& [object, role] : route.members) {
        if (object.type != OsmType::way || !is_one_of(role, {"", "forward", "backward", "route", "main"})) continue;
        const WayIndex way = extract.find_way(object.id);
        const Tags own{way.valid() ? extract.ways[way].tags : "", object};
        if (!own.has("highway") && !own.has("man_made") && !own.has("amenity")) ways.push_back(way);
    }
    return ways;
}

/// A way's own tags come first. The route's duration is shared among its ways by their length.
void hand_down_tags(Extract& extract, const Extract::Relation& route, Notes& notes) {
    const Tags tags{route.tags, {OsmType::relation, route.id}, &notes};
    const std::vector<WayIndex> ways = sailed_ways(extract, route);
    std::optional<double> seconds = parse_duration(tags["duration"]);
    if (!seconds && tags.has("duration")) tags.fault("ferry duration not understood: ignored", tags["duration"]);
    double whole = 0;
    for (const WayIndex way : ways) {
        const std::optional<double> metres = way.valid() ? extract.metres_along(extract.ways[way]) : std::nullopt;
        if (!metres) seconds.reset();
        whole += metres.value_or(0);
    }
    for (const WayIndex index : ways) {
        if (!index.valid()) continue;
        Extract::Way& way = extract.ways[index];
        std::string all{way.tags};
        for (const auto& [key, value] : tags.pairs()) {
            if (!is_one_of(key, {"type", "duration", "ref"})) append_tag(all, key, value);
        }
        if (seconds && whole > 0)
            append_tag(all, "duration", fmt::format("PT{:.3f}S", *seconds * *extract.metres_along(way) / whole));
        way.tags = extract.tags_of_ways.copy(all);
    }
}

/// Editors cannot draw across the antimeridian, so mappers end a way there and start another on the far side.
void join_at_antimeridian(Extract& extract) {
    constexpr std::int64_t kNear = 100;  // About a metre.
    std::multimap<std::int32_t, NodeIndex> eastern_by_latitude;
    std::vector<NodeIndex> western;
    for (const NodeIndex node : extract.locations.ids()) {
        const std::optional<Coordinate>& place = extract.locations[node];
        if (place && place->x >= Coordinate::kHalfTurn - kNear) eastern_by_latitude.emplace(place->y, node);
        if (place && place->x <= kNear - Coordinate::kHalfTurn) western.push_back(node);
    }
    std::map<NodeIndex, NodeIndex> twins;
    for (const NodeIndex node : western) {
        const std::int32_t y = extract.locations[node]->y;
        const auto twin = eastern_by_latitude.lower_bound(static_cast<std::int32_t>(y - kNear));
        if (twin != eastern_by_latitude.end() && twin->first <= y + kNear) twins[node] = twin->second;
    }
    if (twins.empty()) return;
    for (Extract::Way& way : extract.ways) {
        for (NodeIndex& node : way.nodes) node = twins.contains(node) ? twins[node] : node;
        way.nodes = {way.nodes.begin(), std::unique(way.nodes.begin(), way.nodes.end())};
    }
    for (const auto& [node, twin] : twins) {
        if (extract.tagged_nodes.contains(node)) extract.tagged_nodes.try_emplace(twin, extract.tagged_nodes[node]);
    }
}

void find_countries(Extract& extract) {
    CountryFinder finder;
    const auto locate = [&](Extract::Object& object, std::optional<Coordinate> place) {
        if (place) object.country = &finder.country_at(*place);
    };
    for (Extract::Way& way : extract.ways) locate(way, extract.place_of(way));
    for (auto& [node, object] : extract.tagged_nodes) locate(object, extract.locations[node]);
    for (Extract::Relation& area : extract.multipolygons) locate(area, extract.place_of(area));
}

}  // namespace

void complete(Extract& extract, Notes& notes) {
    for (const Extract::Relation& route : extract.ferries) hand_down_tags(extract, route, notes);
    join_at_antimeridian(extract);
    find_countries(extract);
}

}  // namespace chemin
