#include "graph/customizable/skeleton_builder.hpp"

#include <algorithm>
#include <utility>

#include "graph/core_table.hpp"
#include "support/error.hpp"

namespace chemin {
namespace {

using Tree = IdVector<Rank, Rank>;

IdVector<VertexId, Rank> ranks_of(std::span<const VertexId> order) {
    IdVector<VertexId, Rank> ranks(order.size());
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = Rank{rank};
    return ranks;
}

/// Liu, "A Compact Row Storage Scheme for Cholesky Factors Using Elimination Trees", 1986.
Tree elimination_tree(const Graph& graph, std::span<const VertexId> order) {
    const IdVector<VertexId, Rank> ranks = ranks_of(order);
    Tree parents(order.size());
    Tree highest_known(order.size());
    for (const Rank rank : parents.ids()) {
        for (const Direction direction : kDirections) {
            for (const Arc& arc : graph.arcs(order[rank.value], direction)) {
                for (Rank lower = ranks[arc.other]; lower < rank; lower = std::exchange(highest_known[lower], rank)) {
                    if (!parents[lower].valid()) parents[lower] = rank;
                }
            }
        }
    }
    return parents;
}

/// An order with the same shortcuts: each subtree in one piece, except that the roots of the largest come last.
std::vector<VertexId> with_core_on_top(const Graph& graph, std::span<const VertexId> order, std::size_t core_size) {
    const Tree parents = elimination_tree(graph, order);
    IdVector<Rank, std::uint32_t> sizes(order.size(), 1);
    std::vector<Rank> by_size;
    for (const Rank rank : parents.ids()) {
        if (parents[rank].valid()) sizes[parents[rank]] += sizes[rank];
        by_size.push_back(rank);
    }
    const auto core = by_size.end() - static_cast<std::ptrdiff_t>(core_size);
    std::ranges::nth_element(by_size, core, {}, [&](Rank rank) { return std::pair{sizes[rank], rank}; });
    std::sort(core, by_size.end());

    std::vector<VertexId> arranged(order.size());
    IdVector<Rank, bool> is_core(order.size());
    for (auto rank = core; rank != by_size.end(); ++rank) {
        arranged[rank - by_size.begin()] = order[rank->value];
        is_core[*rank] = true;
    }
    // From the top down, each subtree takes the end of the room that its parent has left.
    IdVector<Rank, std::uint32_t> room_ends(order.size());
    auto top_room_end = static_cast<std::uint32_t>(order.size() - core_size);
    for (std::size_t i = order.size(); i-- > 0;) {
        const Rank rank{i};
        if (is_core[rank]) continue;
        std::uint32_t& room_end =
            parents[rank].valid() && !is_core[parents[rank]] ? room_ends[parents[rank]] : top_room_end;
        room_ends[rank] = room_end - 1;
        arranged[room_end - 1] = order[i];
        room_end -= sizes[rank];
    }
    return arranged;
}

void describe_tree(Skeleton& skeleton) {
    const Hierarchy& shape = skeleton.shape;
    IdVector<Rank, std::uint16_t> depths(shape.size());
    for (std::size_t i = shape.size(); i-- > 0;) {
        const Rank parent = shape.parents[Rank{i}];
        if (parent.valid() && ++(depths[Rank{i}] = depths[parent]) == 0)
            throw Error{"the graph has no small cuts, so it has no customizable hierarchy"};
        if (Rank{i} < shape.core_start() && parent >= shape.core_start()) skeleton.subtree_ends.emplace_back(i + 1);
    }
    skeleton.subtree_ends.emplace_back(0);
    std::ranges::reverse(skeleton.subtree_ends);
    skeleton.depths = std::move(depths);
}

/// A rank's shortcuts lead where its own arcs do, and where those of the ranks below it go on to.
void add_shortcuts(const Graph& graph, Skeleton& skeleton) {
    const Hierarchy& shape = skeleton.shape;
    std::vector<std::uint32_t> first{0};
    std::vector<Rank> uppers;
    std::vector<std::vector<Skeleton::Fan>> waiting(2 * shape.size());
    std::vector<std::uint32_t> first_fan{0};
    std::vector<Skeleton::Fan> fans;
    IdVector<Rank, std::size_t> listed_in(shape.size(), waiting.size());

    for (const Rank rank : shape.vertex_of.ids()) {
        for (const Direction direction : kDirections) {
            const std::size_t list = first.size() - 1;
            const auto add = [&](Rank upper) {
                if (upper > rank && std::exchange(listed_in[upper], list) != list) uppers.push_back(upper);
            };
            for (const Arc& arc : graph.arcs(shape.vertex_of[rank], direction)) add(shape.rank_of[arc.other]);
            for (const Skeleton::Fan& fan : std::exchange(waiting[list], {})) {
                for (std::uint32_t i = 0; i < fan.count; ++i) add(uppers[fan.onward.value + i]);
                fans.push_back(fan);
            }
            std::sort(uppers.begin() + first.back(), uppers.end());
            first.push_back(static_cast<std::uint32_t>(uppers.size()));
            first_fan.push_back(static_cast<std::uint32_t>(fans.size()));
        }
        for (const std::size_t side : {0U, 1U}) {
            const std::uint32_t* own_list = &first[2 * index_of(rank) + 1 - side];
            const std::uint32_t* onward_list = &first[2 * index_of(rank) + side];
            for (std::uint32_t own = own_list[0], onward = onward_list[0]; own < own_list[1]; ++own) {
                while (onward < onward_list[1] && uppers[onward] <= uppers[own]) ++onward;
                if (onward < onward_list[1])
                    waiting[2 * index_of(uppers[own]) + side].push_back(
                        {ShortcutId{own}, ShortcutId{onward}, onward_list[1] - onward});
            }
        }
    }
    std::vector<std::uint16_t> upper_depths(uppers.size());
    std::ranges::transform(uppers, upper_depths.begin(), [&](Rank upper) { return skeleton.depths[upper]; });
    skeleton.upper_depths = std::move(upper_depths);
    skeleton.uppers = std::move(uppers);
    skeleton.fans = {std::move(first_fan), std::move(fans)};
    skeleton.shape.shortcuts.first = std::move(first);
}

}  // namespace

Skeleton build_skeleton(const Graph& graph, std::span<const VertexId> order, double core_entries_per_vertex) {
    Skeleton skeleton;
    Hierarchy& shape = skeleton.shape;
    shape.core_size = static_cast<std::uint32_t>(core_size_for(order.size(), core_entries_per_vertex));
    shape.vertex_of = with_core_on_top(graph, order, shape.core_size);
    shape.rank_of = ranks_of(shape.vertex_of.span());
    shape.parents = elimination_tree(graph, shape.vertex_of.span());
    describe_tree(skeleton);
    add_shortcuts(graph, skeleton);
    return skeleton;
}

}  // namespace chemin
