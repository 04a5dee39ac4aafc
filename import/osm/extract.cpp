#include "import/osm/extract.hpp"

namespace chemin {

void Extract::forget_tags_of_ways() {
    for (Way& way : ways) way.tags = {};
    tags_of_ways = {};
}

NodeIndex Extract::find_node(OsmId id) const {
    if (node_ids.empty()) return {};
    NodeIndex node{0};
    for (std::size_t count = node_ids.size(); count > 1; count -= count / 2) {
        if (const NodeIndex middle{node.value + count / 2}; node_ids[middle] <= id) node = middle;
    }
    return node_ids[node] == id ? node : NodeIndex{};
}

std::optional<Coordinate> Extract::place_of(OsmObject object) const {
    if (object.type == OsmType::node) {
        const NodeIndex node = find_node(object.id);
        return node.valid() ? locations[node] : std::nullopt;
    }
    if (object.type == OsmType::way) {
        const WayIndex way = find_way(object.id);
        return way.valid() ? place_of(ways[way]) : std::nullopt;
    }
    for (const std::vector<Relation>* relations : {&restrictions, &multipolygons, &ferries}) {
        const auto found = std::ranges::lower_bound(*relations, object.id, {}, &Relation::id);
        if (found != relations->end() && found->id == object.id) return place_of(*found);
    }
    return std::nullopt;
}

std::optional<Coordinate> Extract::place_of(const Way& way) const {
    const std::size_t count = way.nodes.size();
    for (std::size_t i = 0; i < count; ++i) {
        const std::optional<Coordinate>& place = locations[way.nodes[(count / 2 + i) % count]];
        if (!place) continue;
        // The end of a way may lie on a border, where it would not tell the way's country.
        const std::optional<Coordinate>& first = locations[way.nodes.front()];
        return count == 2 && first ? interpolate(*first, *place, 0.5) : *place;
    }
    return std::nullopt;
}

std::optional<Coordinate> Extract::place_of(const Relation& relation) const {
    std::optional<Coordinate> found;
    for (const auto& [object, role] : relation.members) {
        if (object.type == OsmType::relation || (found && role != "via")) continue;
        if (const std::optional<Coordinate> place = place_of(object)) found = place;
    }
    return found;
}

std::optional<double> Extract::metres_along(const Way& way) const {
    double metres = 0;
    for (std::size_t i = 1; i < way.nodes.size(); ++i) {
        const std::optional<Coordinate>& from = locations[way.nodes[i - 1]];
        const std::optional<Coordinate>& to = locations[way.nodes[i]];
        if (!from || !to) return std::nullopt;
        metres += metres_between(*from, *to);
    }
    return metres;
}

std::vector<float> Extract::heights_between(NodeIndex from, NodeIndex to) const {
    const auto found = heights_of_segments.find(std::minmax(from, to));
    if (found == heights_of_segments.end()) return {};
    return from < to ? found->second : std::vector(found->second.rbegin(), found->second.rend());
}

}  // namespace chemin
