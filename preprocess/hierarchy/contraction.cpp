#include "preprocess/hierarchy/contraction.hpp"

#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/elimination_tree.hpp"
#include "preprocess/hierarchy/pruning.hpp"
#include "preprocess/hierarchy/shortcut_finder.hpp"
#include "preprocess/hierarchy/strip_weigher.hpp"

namespace chemin {
namespace {

/// Each set of weights fills the core's table anew, so it is small.
constexpr double kCoreEntriesPerVertex = 3;

/// Gives `topology` its shortcuts, but neither their upper ends nor their sources.
Hierarchy contract_without_pruning(const Graph& graph, CchTopology& topology, const StoredWeights& weights) {
    std::vector<Shortcut> shortcuts;
    shortcuts.reserve(CchTopology::usual_shortcuts(graph));
    PackedArray<Halves, ShortcutId>::Builder halves;  // Nothing reads them, so they are packed as they come.
    std::vector<Halves> new_halves;
    ShortcutFinder finder{graph, topology};
    StripWeigher weigher{weights};
    StripTable strips;
    for (std::size_t rank = 0; rank < graph.vertex_count();) {
        constexpr std::size_t kShortcutsPerRange = 2000;
        const std::size_t first = finder.shortcut_count();
        for (strips.restart(first); rank < graph.vertex_count() && finder.shortcut_count() < first + kShortcutsPerRange;
             ++rank) {
            const BothWays<ShortcutList>& lists = finder.add_rank();
            strips.add(lists, finder.upper_ends(), finder.upper_depths());
        }
        shortcuts.resize(finder.shortcut_count() + Strip::kLanes);
        new_halves.resize(finder.shortcut_count() - first);
        weigher.weigh(strips.range(0, strips.size()), finder.upper_ends(), shortcuts.data(), new_halves.data());
        for (const Halves own : new_halves) halves.push_back(own);
    }
    shortcuts.resize(finder.shortcut_count());
    std::move(finder).move_into(topology);
    topology.upper_ends = {};
    Hierarchy hierarchy = topology.shape;
    hierarchy.halves = std::move(halves).finish();
    hierarchy.shortcuts.items = Array{std::move(shortcuts)};
    return hierarchy;
}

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
    sources->strips.reserve(graph.vertex_count(), graph.arc_count(), CchTopology::usual_shortcuts(graph));
    ShortcutFinder finder{graph, topology};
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

Hierarchy contract(const Graph& graph, const CchTopology& ranked, const StoredWeights& weights, std::size_t threads) {
    CchTopology topology = ranked;
    Hierarchy hierarchy = contract_without_pruning(graph, topology, weights);
    add_core_table(hierarchy, threads);
    prune(std::move(topology), hierarchy);
    return hierarchy;
}

}  // namespace chemin
