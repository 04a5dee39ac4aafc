#include "engine/sentences/languages.hpp"
#include "formats/json/replies.hpp"

namespace chemin {
namespace {

/// A ferry may lead far out of an extract. Only the subtrees that could widen the box are visited.
Box bounds_without_ferries(const Network& network) {
    const SegmentTree& tree = *network.segments;
    Box found;
    const auto widens = [&](std::uint32_t index) {
        const SegmentTree::Node node = tree.nodes[index];
        Box wider = found;
        wider.extend(node.box);
        if (wider.min == found.min && wider.max == found.max) return false;
        if (index >= tree.leaf_count) return true;
        if (!network.roads->traits({EdgeId{node.last}, Direction::forward}).has(Trait::ferry)) found = wider;
        return false;
    };
    tree.for_each_leaf(tree.bounds(), widens, [](EdgeId /*edge*/, std::uint32_t /*first*/) {});
    return found.touches(found) ? found : tree.bounds();
}

void write_bounds(Json& json, const Box& bounds) {
    json.array([&] {
        for (const double degrees : {bounds.min.lon(), bounds.min.lat(), bounds.max.lon(), bounds.max.lat()})
            json.value(Rounded<7>{degrees});
    });
}

void write_roads_members(Json& json, const LiveNetwork& network) {
    const LiveRoads& roads = *network.roads;
    if (roads.data_version) json.member("data_version", roads.data_version->text);
    if (roads.time_zone) json.member("time_zone", roads.time_zone->text);
    json.member("usual_speeds", roads.usual_speeds.has_value());
    json.member("elevation", roads.heights.has_value());
    json.member("edges", roads.edges.size());
    json.member("junctions", roads.exits.size());
    json.member("traffic_segments", roads.traffic_count);
    write_bounds(json.key("bounds"), network.stored.segments->bounds());
    write_bounds(json.key("road_bounds"), bounds_without_ferries(network.stored));
    json.member("mode", kTravelModeNames.at(static_cast<std::size_t>(roads.vehicle.mode)));
    json.member("currency", roads.vehicle.currency());
    json.member("driving_side", roads.vehicle.drives_on_left ? "left" : "right");
    for (const auto& [name, field] : kTariffFields) json.member(name, roads.vehicle.tariff.*field);
    for (const Dimension dimension : kDimensions) {
        if (dimension > (roads.limits ? Dimension::hazmat : Dimension::weight)) break;
        const double own = roads.own_size()[dimension];
        dimension == Dimension::hazmat ? json.member("hazmat", own > 0) : json.member(name_of(dimension), own);
    }
    json.member("prefers", roads.vehicle.highest_factor() > 1);
}

/// What the options of a request can act on, so that a client need not offer the others.
void write_inventory_members(Json& json, const RoadInventory& inventory) {
    json.key("classes").array([&] {
        for (const auto& [name, trait] : kRoadKinds) {
            if (inventory.kinds.has(trait)) json.value(name);
        }
    });
    json.key("highways").array([&] {
        HighwayId last{};
        for (const RoadType type : inventory.types) {
            if (std::exchange(last, type.highway) != type.highway)
                json.value(kHighwayNames[static_cast<std::size_t>(type.highway)]);
        }
    });
    json.key("limited_by").array([&] {
        for (const Dimension dimension : kDimensions) {
            const std::vector<double>& limits = inventory.limits[static_cast<std::size_t>(dimension)];
            if (dimension != Dimension::no_clock && !limits.empty() && limits.front() < Size::unlimited()[dimension])
                json.value(name_of(dimension));
        }
    });
}

void write_timetable(Json& json, const transit::Timetable& timetable) {
    json.object([&] {
        json.member("stops", timetable.stops.size());
        json.member("lines", timetable.lines.size());
        json.key("feeds").array([&] {
            for (const transit::Feed& feed : timetable.feeds) {
                json.object([&] {
                    json.member("name", timetable.text(feed.name));
                    json.member("first_day", transit::spell(feed.first_day));
                    json.member("last_day", transit::spell(feed.last_day));
                });
            }
        });
    });
}

void write_metric(Json& json, const LiveProfile& profile, std::size_t slot) {
    const Network& stored = profile.network().stored;
    const WeightedHierarchy* hierarchy = profile.stored_hierarchy(kMetrics[slot]);
    json.object([&] {
        json.member("name", stored.metric_name(slot));
        json.member("ch", hierarchy != nullptr);
        json.member("alt", stored.is_preprocessed(slot));
        if (hierarchy != nullptr && stored.metrics[slot].hub_labels) json.member("hub", true);
        if (hierarchy != nullptr) json.member("shortcuts", hierarchy->hierarchy().halves.size());
    });
}

}  // namespace

void write_info_members(Json& json, const Snapshot& snapshot) {
    json.member("version", CHEMIN_VERSION);
    if (snapshot.profiles.front().network().roads) json.member("attribution", "© OpenStreetMap contributors, ODbL 1.0");
    if (const auto& [stored, earlier, migrated] = snapshot.names; stored || earlier)
        json.member("places", stored ? stored->places.size() : earlier->places.size());
    json.member("background", snapshot.background.has_value());
    if (snapshot.timetable) write_timetable(json.key("timetable"), *snapshot.timetable);
    json.key("languages").array([&] {
        for (const std::string_view language : kLanguages) json.value(language);
    });
    json.key("profiles").array([&] {
        for (const LiveProfile& profile : snapshot.profiles) {
            const Network& stored = profile.network().stored;
            json.object([&] {
                json.member("name", stored.name);
                json.member("vertices", stored.graph.vertex_count());
                json.member("arcs", stored.graph.arc_count());
                json.member("components", stored.components.condensation.vertex_count());
                json.member("cch", stored.dissection.has_value());
                if (stored.roads) write_roads_members(json, profile.network());
                if (stored.roads) write_inventory_members(json, profile.network().inventory());
                json.key("metrics").array([&] {
                    for (std::size_t slot = 0; slot < stored.metrics.size(); ++slot) write_metric(json, profile, slot);
                });
            });
        }
    });
}

}  // namespace chemin
