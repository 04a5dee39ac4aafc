#include "engine/transaction.hpp"

#include "support/sorted.hpp"

namespace chemin {
namespace {

/// The zoom from which a map shows an edge: the more important its road, the further out.
std::uint8_t first_zoom(const Roads& roads, EdgeId edge) {
    constexpr std::array<std::uint8_t, 10> kByRoadClass{0, 0, 7, 8, 9, 11, 13, 13, 13, 13};
    const DirectedEdge directed{edge, Direction::forward};
    const RoadClass road_class =
        roads.traits(directed).has(Trait::ferry) ? RoadClass::primary : roads.road(directed).road_class;
    return kByRoadClass[static_cast<std::size_t>(road_class)];
}

/// With these, a tile of a whole country skips the subtrees that hold only streets.
std::vector<std::uint8_t> first_zooms_of_nodes(const Network& network) {
    std::vector<std::uint8_t> zooms;
    for (const SegmentTree::Node& node : network.segments->nodes) {
        const bool is_leaf = zooms.size() < network.segments->leaf_count;
        zooms.push_back(is_leaf ? first_zoom(*network.roads, EdgeId{node.last})
                                : *std::min_element(zooms.begin() + node.first, zooms.begin() + node.last));
    }
    return zooms;
}

/// A hole's box lies in that of its outline, so no hole comes without it.
std::vector<FeaturePartId> parts_within(const Background& background, const Box& box, int zoom) {
    const auto is_outside = [&](const Box& other) { return !other.touches(box); };
    const std::size_t count = background.feature_of.size();
    std::vector<FeaturePartId> parts;
    for (std::size_t i = 0; i < count;) {
        WorkLimit::spend();
        const FeaturePartId part{i};
        if (std::cmp_greater(background.features[background.feature_of[part]].first_zoom, zoom)) break;
        const std::size_t skipped = background.part_boxes.dull_items(i, count, is_outside);
        if (skipped == 0) parts.push_back(part);
        i += std::max<std::size_t>(skipped, 1);
    }
    return parts;
}

}  // namespace

TileContent Transaction::tile(const std::string& profile, const Box& box, int zoom) const {
    const LiveProfile& shown = this->profile(profile);
    TileContent result{shown.network()};
    const Network& network = shown.network().stored;
    if (!network.roads) return result;
    if (snapshot_->background) result.background = parts_within(*snapshot_->background, box, zoom);

    const std::vector<std::uint8_t>& zooms = shown.first_zooms([&] { return first_zooms_of_nodes(network); });
    network.segments->for_each_leaf(
        box, [&](std::uint32_t node) { return zooms[node] <= zoom; },
        [&](EdgeId edge, std::uint32_t) {
            WorkLimit::spend(4);
            result.edges.push_back(edge);
        });
    sort_unique(result.edges);
    return result;
}

}  // namespace chemin
