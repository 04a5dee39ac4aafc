#include "import/places/crossings.hpp"

#include "support/sorted.hpp"

namespace chemin {
namespace {

/// Each node that several ways of streets have, with each of those streets. Sorted.
std::vector<std::pair<NodeIndex, PlaceId>> shared_nodes(std::span<const MergedPlace> places, const Extract& roads) {
    const auto for_each_node = [&](auto visit) {
        for (std::size_t place = 0; place < places.size(); ++place) {
            for (const OsmId id : places[place].ways) {
                const WayIndex way = roads.find_way(id);
                if (!way.valid()) continue;
                for (const NodeIndex node : roads.ways[way].nodes) visit(node, PlaceId{place});
            }
        }
    };
    std::vector<bool> is_used(roads.node_ids.size());
    std::vector<bool> is_shared(roads.node_ids.size());
    for_each_node(
        [&](NodeIndex node, PlaceId /*street*/) { (is_used[node.value] ? is_shared : is_used)[node.value] = true; });
    std::vector<std::pair<NodeIndex, PlaceId>> shared;
    for_each_node([&](NodeIndex node, PlaceId street) {
        if (is_shared[node.value] && roads.locations[node]) shared.emplace_back(node, street);
    });
    sort_unique(shared);
    return shared;
}

}  // namespace

PackedLists<PackedArray<Gazetteer::Crossing>, PlaceId> find_crossings(std::span<const MergedPlace> places,
                                                                      const Extract& roads) {
    // Two dual carriageways cross at four nodes.
    constexpr double kWidestCrossingMetres = 250;
    constexpr std::size_t kMostStreetsAtNode = 12;
    const std::vector<std::pair<NodeIndex, PlaceId>> shared = shared_nodes(places, roads);
    const auto all = Lists<Gazetteer::Crossing, PlaceId>::group(places.size(), [&](auto emit) {
        for (std::size_t i = 0; i < shared.size(); ++i) {
            const auto [node, street] = shared[i];
            for (std::size_t j = i + 1; j < std::min(shared.size(), i + kMostStreetsAtNode) && shared[j].first == node;
                 ++j)
                emit(street, {*roads.locations[node], shared[j].second});
        }
    });
    std::vector<std::uint32_t> first{0};
    std::vector<Gazetteer::Crossing> kept;
    for (const PlaceId street : all.ids()) {
        for (const Gazetteer::Crossing& crossing : all[street]) {
            const bool is_known =
                std::any_of(kept.begin() + first.back(), kept.end(), [&](const Gazetteer::Crossing& other) {
                    return other.other_street == crossing.other_street &&
                           metres_between(other.location, crossing.location) < kWidestCrossingMetres;
                });
            if (!is_known) kept.push_back(crossing);
        }
        first.push_back(static_cast<std::uint32_t>(kept.size()));
    }
    return {std::move(first), std::move(kept)};
}

}  // namespace chemin
