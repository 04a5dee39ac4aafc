#include "preprocess/hierarchy/contraction.hpp"

#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/elimination_tree.hpp"
#include "preprocess/hierarchy/shortcut_finder.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

/// Each set of weights fills the core's table anew, so it is small.
constexpr double kCoreEntriesPerVertex = 3;

void cut_into_strips(std::span<const BothWays<ShortcutList>> ranks, const Rank* upper_ends,
                     const std::uint16_t* upper_depths, CchTopology::Sources& sources) {
    for (const BothWays<ShortcutList>& lists : ranks) {
        const auto is_long = [&](Direction direction) {
            return lists[direction].last - lists[direction].first > CchTopology::Sources::kLongestCutList;
        };
        if (std::ranges::any_of(kDirections, is_long)) {
            sources.uncut[Rank{sources.strips.size()}] = lists;
            sources.strips.skip(lists);
        } else {
            sources.strips.add(lists, upper_ends, upper_depths);
        }
    }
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
    sources->strips.reserve(graph.vertex_count(), graph.arc_count(),
                            CchTopology::kUsualShortcutsPerRank * graph.vertex_count());
    ShortcutFinder finder{graph, topology, Rank{0}, Rank{graph.vertex_count()}};
    // While one thread finds the lists of a batch of ranks, another cuts those of the batch before.
    constexpr std::size_t kRanksPerBatch = 2048;
    std::vector<BothWays<ShortcutList>> finding;
    std::vector<BothWays<ShortcutList>> found;
    for (std::size_t left = graph.vertex_count(); left > 0 || !found.empty(); finding.swap(found)) {
        finding.resize(std::min(left, kRanksPerBatch));
        left -= finding.size();
        finder.make_room(finding.size());
        const Rank* const upper_ends = finder.upper_ends();
        const std::uint16_t* const upper_depths = finder.upper_depths();
        for_each_in_parallel(2, [&](std::size_t job) {
            if (job == 1) return cut_into_strips(found, upper_ends, upper_depths, *sources);
            for (BothWays<ShortcutList>& lists : finding) lists = finder.add_rank();
        });
    }
    std::move(finder).move_into(topology);
    topology.sources = sources;
    return topology;
}

}  // namespace chemin
