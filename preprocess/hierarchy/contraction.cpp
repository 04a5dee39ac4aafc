#include "preprocess/hierarchy/contraction.hpp"

#include <algorithm>
#include <bit>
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

/// Lists the shortcuts and the lower triangles of each rank, from the lowest rank up. A rank has a shortcut to each
/// higher rank that it reaches by an arc, or by two shortcuts through a lower rank.
///
/// Those lower ranks are found as in left-looking Cholesky factorization: each finished list is chained to the upper
/// end of its first shortcut, and moves on to that of its next shortcut once that rank is done.
class ShortcutFinder {
public:
    ShortcutFinder(const Graph& graph, const CchTopology& topology)
        : graph_{graph}, shape_{topology.shape}, depths_{topology.depths} {
        // On roads that is enough, and what is not used takes no memory.
        uppers_.reserve(5 * graph.arc_count());
        lower_triangles_.reserve(4 * graph.arc_count());
        upward_arcs_.reserve(graph.arc_count());
        first_.reserve(2 * shape_.size() + 1);
        first_triangles_.reserve(first_.capacity());
        first_arcs_.reserve(first_.capacity());
    }

    void fill(CchTopology& topology) && {
        for (const Rank rank : shape_.vertex_of.ids()) {
            prefetch_after(rank);
            for (const Direction direction : kDirections) add_list(rank, direction);
            for (const List list : {2 * rank.value, 2 * rank.value + 1}) enqueue(list, first_[list]);
        }
        std::vector<std::uint16_t> upper_depths(uppers_.size());
        std::ranges::transform(uppers_, upper_depths.begin(), [&](Rank upper) { return topology.depths[upper]; });
        topology.upper_depths = std::move(upper_depths);
        topology.upper_ends = std::move(uppers_);
        topology.lower_triangles = {std::move(first_triangles_), std::move(lower_triangles_)};
        topology.upward_arcs = {std::move(first_arcs_), std::move(upward_arcs_)};
        topology.shape.shortcuts.first = std::move(first_);
    }

private:
    /// The index of a list of shortcuts: twice its rank, plus its direction.
    using List = std::uint32_t;
    static constexpr List kNoList = Rank::kNone;

    struct ChainLink {
        List next = kNoList;
        std::uint32_t shortcut = 0;
    };

    /// The graph is not stored by rank, so its reads would miss the cache. This prefetches in two stages: where a
    /// vertex's arcs start, eight ranks ahead, and the arcs themselves, four ranks ahead. GCC drops a call that only
    /// prefetches, unless it is inlined.
    [[gnu::always_inline]] void prefetch_after(Rank rank) const {
        const auto ahead = [&](std::size_t steps) {
            return shape_.vertex_of[Rank{std::min(rank.value + steps, shape_.size() - 1)}];
        };
        for (const Lists<Arc, VertexId>* arcs : {&graph_.out, &graph_.in}) {
            __builtin_prefetch(&arcs->first[ahead(8).value]);
            __builtin_prefetch((*arcs)[ahead(4)].data());
        }
        __builtin_prefetch(&shape_.rank_of[ahead(8)]);
    }

    /// Chains `list` to the upper end of `shortcut`, unless that lies past the end of the list.
    void enqueue(List list, std::uint32_t shortcut) {
        if (shortcut == first_[list + 1]) return;
        links_[list] = {std::exchange(chains_[2 * uppers_[shortcut].value + 1 - list % 2], list), shortcut};
    }

    void add_list(Rank rank, Direction direction) {
        const auto list = static_cast<List>(first_.size() - 1);
        const auto add = [&](Rank upper) {
            if (upper > rank && std::exchange(listed_in_[upper], list) != list) uppers_.push_back(upper);
        };
        const VertexId vertex = shape_.vertex_of[rank];
        for (const Arc& arc : graph_.arcs(vertex, direction)) {
            const Rank upper = shape_.rank_of[arc.other];
            if (upper <= rank) continue;
            add(upper);
            const BothWays<VertexId> ends{vertex, arc.other};
            upward_arcs_.push_back({ends[direction], ends[opposite(direction)], arc.cost, depths_[upper]});
        }
        first_arcs_.push_back(static_cast<std::uint32_t>(upward_arcs_.size()));
        for (List next = chains_[list]; next != kNoList;) {
            const List lower = std::exchange(next, links_[next].next);
            const std::uint32_t shared = links_[lower].shortcut;
            const std::uint32_t end = first_[(lower ^ 1) + 1];
            std::uint32_t onward = end;
            while (onward > first_[lower ^ 1] && uppers_[onward - 1] > rank) add(uppers_[--onward]);
            if (onward == end) continue;
            lower_triangles_.push_back({ShortcutId{shared},
                                        static_cast<std::uint16_t>(std::max(shared, onward) - std::min(shared, onward)),
                                        static_cast<std::uint16_t>(end - onward)});
            enqueue(lower, shared + 1);
        }
        std::sort(uppers_.begin() + first_.back(), uppers_.end());
        std::ranges::sort(std::span{lower_triangles_}.subspan(first_triangles_.back()), {},
                          &CchTopology::LowerTriangles::shared);
        // `Customizer` names a triangle by its group and its place in that, in 31 bits.
        if (std::bit_width(lower_triangles_.size() - first_triangles_.back()) +
                std::bit_width(uppers_.size() - first_.back()) >
            31)
            throw Error{"the graph is too dense for a customizable hierarchy"};
        first_.push_back(static_cast<std::uint32_t>(uppers_.size()));
        first_triangles_.push_back(static_cast<std::uint32_t>(lower_triangles_.size()));
    }

    const Graph& graph_;
    const Hierarchy& shape_;
    const Array<std::uint16_t, Rank>& depths_;
    std::vector<std::uint32_t> first_arcs_{0};
    std::vector<CchTopology::UpwardArc> upward_arcs_;
    std::vector<std::uint32_t> first_{0};
    std::vector<Rank> uppers_;
    std::vector<std::uint32_t> first_triangles_{0};
    std::vector<CchTopology::LowerTriangles> lower_triangles_;
    std::vector<List> chains_ = std::vector<List>(2 * shape_.size(), kNoList);
    std::vector<ChainLink> links_ = std::vector<ChainLink>(2 * shape_.size());
    IdVector<Rank, List> listed_in_ = IdVector<Rank, List>(shape_.size(), kNoList);
};

}  // namespace

CchTopology contract(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex) {
    assert(order.size() == graph.vertex_count() && core_entries_per_vertex >= 0);
    CchTopology topology;
    Hierarchy& shape = topology.shape;
    shape.core_size = static_cast<std::uint32_t>(core_size_for(order.size(), core_entries_per_vertex));
    arrange(graph, order, shape);
    find_depths_and_subtrees(topology);
    ShortcutFinder{graph, topology}.fill(topology);
    return topology;
}

}  // namespace chemin
