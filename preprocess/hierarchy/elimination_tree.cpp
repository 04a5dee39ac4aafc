#include "preprocess/hierarchy/elimination_tree.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "support/error.hpp"

namespace chemin {
namespace {

using Tree = IdVector<Rank, Rank>;

IdVector<VertexId, Rank> ranks_of(std::span<const VertexId> order) {
    IdVector<VertexId, Rank> ranks(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = Rank{rank};
    return ranks;
}

/// The parent of each rank: the lowest of its higher neighbours after contraction, ignoring directions (Liu, "A Compact
/// Row Storage Scheme for Cholesky Factors Using Elimination Trees", 1986).
Tree elimination_tree(const Graph& graph, std::span<const VertexId> order) {
    const IdVector<VertexId, Rank> ranks = ranks_of(order);
    Tree parents(order.size());
    Tree highest_ancestor(order.size());
    for (const Rank rank : parents.ids()) {
        for (const Direction direction : kDirections) {
            for (const Arc& arc : graph.arcs(order[rank.value], direction)) {
                for (Rank lower = ranks[arc.other]; lower < rank;
                     lower = std::exchange(highest_ancestor[lower], rank)) {
                    if (!parents[lower].valid()) parents[lower] = rank;
                }
            }
        }
    }
    return parents;
}

/// New ranks that leave an elimination tree, and so the shortcuts, as they are. The `core_size` vertices with the
/// largest subtrees come last, and each subtree below them gets consecutive ranks.
IdVector<Rank, Rank> ranks_with_core_on_top(const Tree& parents, std::size_t core_size) {
    const std::size_t size = parents.size();
    IdVector<Rank, std::uint32_t> sizes(size, 1);
    std::vector<Rank> by_size;
    by_size.reserve(size);
    for (const Rank rank : parents.ids()) {
        if (parents[rank].valid()) sizes[parents[rank]] += sizes[rank];
        by_size.push_back(rank);
    }
    const auto core = by_size.end() - static_cast<std::ptrdiff_t>(core_size);
    std::ranges::nth_element(by_size, core, {}, [&](Rank rank) { return std::pair{sizes[rank], rank}; });
    std::sort(core, by_size.end());

    IdVector<Rank, Rank> arranged(size);
    IdVector<Rank, bool> is_core(size);
    for (auto rank = core; rank != by_size.end(); ++rank) {
        arranged[*rank] = Rank{rank - by_size.begin()};
        is_core[*rank] = true;
    }
    // From the top down, each subtree takes the highest ranks that are still free in its parent's range.
    IdVector<Rank, std::uint32_t> room_ends(size);
    auto top_room_end = static_cast<std::uint32_t>(size - core_size);
    for (std::size_t i = size; i-- > 0;) {
        const Rank rank{i};
        if (is_core[rank]) continue;
        std::uint32_t& room_end =
            parents[rank].valid() && !is_core[parents[rank]] ? room_ends[parents[rank]] : top_room_end;
        room_ends[rank] = room_end - 1;
        arranged[rank] = Rank{room_end - 1};
        room_end -= sizes[rank];
    }
    return arranged;
}

void arrange(const Graph& graph, std::span<const VertexId> order, Hierarchy& shape) {
    const Tree tree = elimination_tree(graph, order);
    const IdVector<Rank, Rank> arranged = ranks_with_core_on_top(tree, shape.core_size);
    IdVector<Rank, VertexId> vertex_of(order.size());
    Tree parents(order.size());
    for (const Rank rank : tree.ids()) {
        vertex_of[arranged[rank]] = order[rank.value];
        if (tree[rank].valid()) parents[arranged[rank]] = arranged[tree[rank]];
    }
    shape.rank_of = ranks_of(vertex_of);
    shape.vertex_of = std::move(vertex_of);
    shape.parents = std::move(parents);
}

void find_depths_and_subtrees(CchTopology& topology) {
    const Hierarchy& shape = topology.shape;
    IdVector<Rank, std::uint16_t> depths(shape.size());
    for (std::size_t i = shape.size(); i-- > 0;) {
        const Rank parent = shape.parents[Rank{i}];
        if (parent.valid() && ++(depths[Rank{i}] = depths[parent]) == CchTopology::kDepthLimit)
            throw Error{"the graph has no small cuts, so it has no customizable hierarchy"};
        if (Rank{i} < shape.core_start() && parent >= shape.core_start()) topology.subtree_ends.emplace_back(i + 1);
    }
    topology.subtree_ends.emplace_back(0);
    std::ranges::reverse(topology.subtree_ends);
    topology.depths = std::move(depths);
}

}  // namespace

CchTopology rank_vertices(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex) {
    assert(order.size() == graph.vertex_count() && core_entries_per_vertex >= 0);
    CchTopology topology;
    topology.shape.core_size = static_cast<std::uint32_t>(core_size_for(order.size(), core_entries_per_vertex));
    arrange(graph, order, topology.shape);
    find_depths_and_subtrees(topology);
    return topology;
}

}  // namespace chemin
