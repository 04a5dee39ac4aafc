#pragma once

#include "routing/position.hpp"
#include "routing/table/cell.hpp"

// Routes that a search between seeds does not see: along one road, or across a square.
namespace chemin {

/// Two snaps can have such a route only if they have one of these edges in common.
void for_each_edge_at(const Roads& roads, const Snap& snap, auto visit) {
    if (!snap.junction.valid() && !snap.square_access) return visit(snap.edge);
    const auto visit_exits = [&](JunctionId junction) {
        for (const DirectedEdge exit : roads.exits[junction]) visit(exit.edge());
    };
    if (!snap.square_access) return visit_exits(snap.junction);
    for (const SquareWalk& walk : snap.square_access->walks.forward) visit_exits(walk.junction);
}

/// Improves `cell` by the best of them.
void try_direct(const Costing& costing, const Snap& from, const Snap& to, Cell& cell);

}  // namespace chemin
