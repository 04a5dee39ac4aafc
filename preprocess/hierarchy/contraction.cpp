#include "preprocess/hierarchy/contraction.hpp"

#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/elimination_tree.hpp"
#include "preprocess/hierarchy/list_weigher.hpp"
#include "preprocess/hierarchy/pruning.hpp"
#include "preprocess/hierarchy/shortcut_finder.hpp"

namespace chemin {
namespace {

/// Each set of weights fills the core's table anew, so it is small.
constexpr double kCoreEntriesPerVertex = 3;

/// The shortcuts' weights and halves while they are found. Nothing reads the halves, so they are packed as they come.
struct GrowingShortcuts {
    const StoredWeights& arc_weights;
    std::vector<Weight> weights{};
    PackedArray<Halves, ShortcutId>::Builder halves{};

    struct Access {
        GrowingShortcuts* all;

        Cost weight_of(const CchTopology::UpwardArc& arc) const { return arc.weight_under(all->arc_weights); }
        Weight weight_of(std::size_t shortcut) const { return all->weights[shortcut]; }
        void store(std::size_t /*shortcut*/, Weight weight, Halves own_halves) const {
            all->weights.push_back(weight);
            all->halves.push_back(own_halves);
        }
    };
};

/// Gives `topology` its shortcuts, but neither arcs nor triangles.
GrowingShortcuts find_and_weigh(const Graph& graph, CchTopology& topology, const StoredWeights& weights) {
    GrowingShortcuts found{weights};
    found.weights.reserve(CchTopology::usual_shortcuts(graph));
    ShortcutFinder finder{graph, topology};
    ListWeigher weigher;
    std::vector<CchTopology::UpwardArc> arcs;
    std::vector<CchTopology::LowerTriangles> triangles;
    const auto next_list = [&]() -> ListWeigher::List {
        arcs.clear();
        triangles.clear();
        const std::size_t first = finder.shortcut_count();
        finder.add_list(arcs, triangles);
        return {first, finder.shortcut_count(), arcs, triangles, finder.upper_depths().data()};
    };
    for (std::size_t rank = 0; rank < graph.vertex_count(); ++rank) {
        weigher.weigh<Direction::forward>(next_list(), GrowingShortcuts::Access{&found});
        weigher.weigh<Direction::backward>(next_list(), GrowingShortcuts::Access{&found});
    }
    std::move(finder).move_into(topology);
    return found;
}

Hierarchy contract_without_pruning(const Graph& graph, CchTopology& topology, const StoredWeights& weights) {
    GrowingShortcuts found = find_and_weigh(graph, topology, weights);
    const Array<Rank, ShortcutId> upper_ends = std::exchange(topology.upper_ends, {});
    Hierarchy hierarchy = topology.shape;
    hierarchy.halves = std::move(found.halves).finish();
    hierarchy.shortcuts.items = PairArray<Shortcut>::pack([&](auto emit) {
        for (const ShortcutId id : upper_ends.ids()) emit(Shortcut{upper_ends[id], found.weights[id.value]});
    });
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

    std::vector<CchTopology::UpwardArc> arcs;
    std::vector<CchTopology::LowerTriangles> triangles;
    std::vector<std::uint32_t> first_arcs(2 * graph.vertex_count() + 1);
    std::vector<std::uint32_t> first_triangles(first_arcs.size());
    arcs.reserve(graph.arc_count());
    triangles.reserve(CchTopology::usual_shortcuts(graph));
    ShortcutFinder finder{graph, topology};
    for (std::size_t next = 1; next < first_arcs.size(); ++next) {
        finder.add_list(arcs, triangles);
        first_arcs[next] = static_cast<std::uint32_t>(arcs.size());
        first_triangles[next] = static_cast<std::uint32_t>(triangles.size());
    }
    std::move(finder).move_into(topology);
    topology.upward_arcs = {std::move(first_arcs), std::move(arcs)};
    topology.lower_triangles = {std::move(first_triangles), std::move(triangles)};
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
