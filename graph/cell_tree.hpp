#pragma once

#include "graph/array.hpp"
#include "graph/hierarchy.hpp"

namespace chemin {

using CellId = Id<struct CellTag>;

/// The cells of a nested dissection. A cell has vertices of its own, which separate its children. It depends on the
/// ranks of a hierarchy, but not on its weights.
struct CellTree {
    struct Member {
        Rank rank;
        VertexId vertex;
    };

    /// Where a vertex has its label.
    struct Place {
        CellId cell;
        std::uint32_t slot;
    };

    /// An arc of the graph, by the slots of its ends.
    struct SlotArc {
        std::uint32_t tail;
        std::uint32_t head;
        Weight cost;
    };

    Array<CellId, VertexId> cell_of;  ///< The cell whose own the vertex is.
    Array<CellId, CellId> parents;    ///< Invalid for a whole component.
    Lists<CellId, CellId> children;
    Lists<Member, CellId> members;  ///< A cell's own vertices, by falling rank.
    /// The ranks outside a cell to which a search in each direction can leave it. Those of the opposite direction are
    /// the ones from which it can enter.
    BothWays<Lists<Rank, CellId>> exits;

    /// Numbers the members of a cell after those of the cells round it, where all its shortcuts lead. So a walk through
    /// the tree needs only `slot_count` labels, which fit the processor's cache.
    Array<std::uint32_t, Rank> slot_of;
    Array<std::uint32_t, CellId> first_slots;
    std::size_t slot_count = 0;
    Lists<SlotArc, CellId> arcs;  ///< Each in the inner of the cells of its ends. Those of one tail are consecutive.

    std::size_t size() const { return parents.size(); }
    /// One past those of the cell's members.
    std::uint32_t end_slot(CellId cell) const {
        return first_slots[cell] + static_cast<std::uint32_t>(members[cell].size());
    }
    Place place_of(const Hierarchy& hierarchy, VertexId vertex) const {
        return {cell_of[vertex], slot_of[hierarchy.rank_of[vertex]]};
    }
};

}  // namespace chemin
