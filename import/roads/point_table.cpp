#include "import/roads/point_table.hpp"

#include <algorithm>
#include <cassert>

#include "support/error.hpp"

namespace chemin {

std::uint32_t PointTable::add(std::span<const NodeIndex> nodes) {
    const auto first = static_cast<std::uint32_t>(points_.size());
    if (points_.size() + nodes.size() >= kNotStored) throw Error{"the map is too large: it has over 4 billion points"};
    const auto placed =
        std::ranges::find_if(nodes, [&](NodeIndex node) { return extract_.locations[node].has_value(); });
    assert(placed != nodes.end());
    // No edge covers a node that is missing. It repeats a neighbour's place, which costs no bits.
    Coordinate place = *extract_.locations[*placed];
    for (const NodeIndex node : nodes) {
        place = extract_.locations[node].value_or(place);
        points_.push_back(place);
        osm_nodes_.push_back(extract_.node_ids[node]);
        if (extract_.heights.empty()) continue;
        const float metres = extract_.heights[node];
        heights_.push_back(std::isnan(metres) ? Heights::kUnknown : static_cast<std::int32_t>(std::lrint(10 * metres)));
    }
    return first;
}

void PointTable::move_into(Roads& roads) {
    roads.points = std::move(points_).finish();
    roads.osm_nodes = std::move(osm_nodes_).finish();
    if (!extract_.heights.empty()) roads.heights = Heights{std::move(heights_).finish(), extract_.height_noise};
}

}  // namespace chemin
