#include "preprocess/hierarchy/cells.hpp"

#include <algorithm>
#include <vector>

namespace chemin {
namespace {

/// A smaller subtree is quicker to read whole than to judge by its exits.
constexpr std::uint32_t kLeastCellSize = 12;

/// A cell starts wherever the elimination tree forks into large subtrees. Parents get lower ids than their children.
void assign_cells(const Hierarchy& hierarchy, CellTree& tree) {
    IdVector<Rank, std::uint32_t> sizes(hierarchy.size(), 1);
    IdVector<Rank, std::uint32_t> large_children(hierarchy.size());
    for (const Rank rank : sizes.ids()) {
        const Rank parent = hierarchy.parents[rank];
        if (!parent.valid()) continue;
        sizes[parent] += sizes[rank];
        large_children[parent] += sizes[rank] >= kLeastCellSize ? 1 : 0;
    }
    IdVector<VertexId, CellId> cell_of(hierarchy.size());
    IdVector<CellId, CellId> parents;
    for (std::size_t i = hierarchy.size(); i-- > 0;) {
        const Rank rank{i};
        const Rank parent = hierarchy.parents[rank];
        const CellId above = parent.valid() ? cell_of[hierarchy.vertex_of[parent]] : CellId{};
        const bool starts_cell = !parent.valid() || (sizes[rank] >= kLeastCellSize && large_children[parent] > 1);
        cell_of[hierarchy.vertex_of[rank]] = starts_cell ? parents.add(above) : above;
    }
    tree.cell_of = std::move(cell_of);
    tree.parents = std::move(parents);
}

void assign_slots(CellTree& tree) {
    IdVector<Rank, std::uint32_t> slot_of(tree.cell_of.size());
    IdVector<CellId, std::uint32_t> first_slots;
    for (const CellId cell : tree.parents.ids()) {
        const CellId parent = tree.parents[cell];
        std::uint32_t slot = parent.valid() ? slot_of[tree.members[parent].back().rank] + 1 : 0;
        first_slots.add(slot);
        for (const CellTree::Member member : tree.members[cell]) slot_of[member.rank] = slot++;
        tree.slot_count = std::max<std::size_t>(tree.slot_count, slot);
    }
    tree.slot_of = std::move(slot_of);
    tree.first_slots = std::move(first_slots);
}

// Of the two ends of an arc, one lies in the other's cell or below it.
Lists<Rank, CellId> exits_of(const Graph& graph, const Hierarchy& hierarchy, const CellTree& tree,
                             Direction direction) {
    return Lists<Rank, CellId>::group(tree.size(), [&](auto emit) {
        IdVector<CellId, VertexId> last_exit(tree.size());
        for (const VertexId exit : graph.vertices()) {
            for (const Arc arc : graph.arcs(exit, opposite(direction))) {
                for (CellId cell = tree.cell_of[arc.other];
                     cell > tree.cell_of[exit] && std::exchange(last_exit[cell], exit) != exit;
                     cell = tree.parents[cell])
                    emit(cell, hierarchy.rank_of[exit]);
            }
        }
    });
}

}  // namespace

CellTree find_cells(const Graph& graph, const Hierarchy& hierarchy) {
    CellTree tree;
    assign_cells(hierarchy, tree);
    tree.children = Lists<CellId, CellId>::group(tree.size(), [&](auto emit) {
        for (const CellId cell : tree.parents.ids()) {
            if (tree.parents[cell].valid()) emit(tree.parents[cell], cell);
        }
    });
    tree.members = Lists<CellTree::Member, CellId>::group(tree.size(), [&](auto emit) {
        for (std::size_t i = hierarchy.size(); i-- > 0;) {
            const VertexId vertex = hierarchy.vertex_of[Rank{i}];
            emit(tree.cell_of[vertex], CellTree::Member{Rank{i}, vertex});
        }
    });
    assign_slots(tree);
    tree.arcs = Lists<CellTree::SlotArc, CellId>::group(tree.size(), [&](auto emit) {
        for (const VertexId vertex : graph.vertices()) {
            const CellTree::Place tail = tree.place_of(hierarchy, vertex);
            for (const Arc arc : graph.out[vertex]) {
                const CellTree::Place head = tree.place_of(hierarchy, arc.other);
                emit(std::max(tail.cell, head.cell), CellTree::SlotArc{tail.slot, head.slot, arc.cost});
            }
        }
    });
    for (const Direction direction : kDirections) tree.exits[direction] = exits_of(graph, hierarchy, tree, direction);
    return tree;
}

}  // namespace chemin
