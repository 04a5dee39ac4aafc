#include "preprocess/hierarchy/contraction.hpp"

#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/elimination_tree.hpp"
#include "preprocess/hierarchy/shortcut_finder.hpp"

namespace chemin {
namespace {

/// Each set of weights fills the core's table anew, so it is small.
constexpr double kCoreEntriesPerVertex = 3;

}  // namespace

// Ranking leaves an order as it is if that comes from ranking with a core of the same size.
bool is_ranked_for_customization(const Network& network, const Hierarchy& hierarchy) {
    return network.dissection && hierarchy.core_size == core_size_for(hierarchy.size(), kCoreEntriesPerVertex) &&
           std::ranges::equal(hierarchy.vertex_of, network.dissection->order);
}

CchTopology contract_for_customization(const Network& network) {
    assert(network.dissection);
    const Graph& graph = network.graph;
    CchTopology topology = rank_vertices(graph, network.dissection->order.plain().span(), kCoreEntriesPerVertex);

    const auto sources = std::make_shared<CchTopology::Sources>();
    sources->strips.reserve(graph.vertex_count(), graph.arc_count(),
                            CchTopology::kUsualShortcutsPerRank * graph.vertex_count());
    ShortcutFinder finder{graph, topology, Rank{0}, Rank{graph.vertex_count()}};
    for (const Rank rank : IdRange<Rank>{graph.vertex_count()}) {
        const BothWays<ShortcutList>& lists = finder.add_rank();
        const auto is_long = [&](Direction direction) {
            return lists[direction].last - lists[direction].first > CchTopology::Sources::kLongestCutList;
        };
        if (std::ranges::any_of(kDirections, is_long)) {
            sources->uncut[rank] = lists;
            sources->strips.skip(lists);
        } else {
            sources->strips.add(lists, finder.upper_ends(), finder.upper_depths());
        }
    }
    std::move(finder).move_into(topology);
    topology.sources = sources;
    return topology;
}

}  // namespace chemin
