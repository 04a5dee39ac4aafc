#include "import/roads/point_table.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "import/tags/maxspeed.hpp"
#include "support/error.hpp"

namespace chemin {

std::uint32_t PointTable::enlist(WayIndex way, std::size_t size) {
    if (size_ + size >= kNotStored) throw Error{"the map is too large: it has over 4 billion points"};
    order_.push_back(way);
    return static_cast<std::uint32_t>(std::exchange(size_, size_ + size));
}

void PointTable::describe(WayIndex way, const Tags& tags) {
    const bool is_driveway =
        is_one_of(tags["service"], {"driveway", "parking_aisle", "drive-through", "emergency_access"});
    const Ways::Way own{{posted_speed(tags, "forward"), posted_speed(tags, "backward")}, is_driveway ? 1U : 0U};
    const auto index = static_cast<std::size_t>(std::ranges::find(descriptions_, own) - descriptions_.begin());
    if (index > UINT16_MAX) return;  // Only a broken file has so many different limits.
    if (index == descriptions_.size()) descriptions_.push_back(own);
    description_of_way_[way] = static_cast<std::uint16_t>(index);
}

Ways PointTable::ways() const {
    PackedArray<std::uint32_t>::Builder first_points;
    PackedArray<OsmId>::Builder ids;
    PackedArray<Ways::Way>::Builder attributes;
    std::size_t first = 0;
    auto made_up = made_up_.begin();
    for (const WayIndex way : order_) {
        first_points.push_back(static_cast<std::uint32_t>(first));
        first += way.valid() ? extract_.ways[way].nodes.size() : made_up++->size();
        ids.push_back(way.valid() ? extract_.ways[way].id : OsmId{});
        attributes.push_back(descriptions_[way.valid() ? description_of_way_[way] : 0]);
    }
    return {std::move(first_points).finish(), std::move(ids).finish(), std::move(attributes).finish()};
}

void PointTable::write(std::span<const NodeIndex> nodes) {
    const auto placed =
        std::ranges::find_if(nodes, [&](NodeIndex node) { return extract_.locations[node].has_value(); });
    assert(placed != nodes.end());
    // No edge covers a node that is missing. It repeats a neighbour's place, which costs no bits.
    Coordinate place = *extract_.locations[*placed];
    const auto in_decimetres = [](float metres) {
        return std::isnan(metres) ? Heights::kUnknown : static_cast<std::int32_t>(std::lrint(10 * metres));
    };
    for (const NodeIndex& node : nodes) {
        place = extract_.locations[node].value_or(place);
        points_.push_back(place);
        osm_nodes_.push_back(extract_.node_ids[node]);
        if (extract_.heights.empty()) continue;
        heights_.push_back(in_decimetres(extract_.heights[node]));
        first_between_.push_back(static_cast<std::uint32_t>(between_.size()));
        if (&node == &nodes.back()) continue;
        for (const float metres : extract_.heights_between(node, *(&node + 1)))
            between_.push_back(in_decimetres(metres));
    }
}

void PointTable::move_into(Roads& roads) {
    roads.ways = ways();
    points_.reserve(size_);
    osm_nodes_.reserve(size_);
    auto made_up = made_up_.begin();
    for (const WayIndex way : order_) way.valid() ? write(extract_.ways[way].nodes) : write(*made_up++);
    roads.points = std::move(points_).finish();
    roads.osm_nodes = std::move(osm_nodes_).finish();
    if (extract_.heights.empty()) return;
    first_between_.push_back(static_cast<std::uint32_t>(between_.size()));
    roads.heights = Heights{std::move(heights_).finish(),
                            extract_.height_noise,
                            {{std::move(first_between_).finish(), std::move(between_).finish()}}};
}

}  // namespace chemin
