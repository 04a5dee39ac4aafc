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

/// Numbered snaps, by those edges.
class SnapsByEdge {
public:
    /// `for_each_snap(add)` calls `add(snap, number)` for each. Several may have one number.
    SnapsByEdge(const Roads& roads, auto for_each_snap) : roads_{roads} {
        for_each_snap([&](const Snap& snap, std::size_t number) {
            for_each_edge_at(roads, snap, [&](EdgeId edge) { entries_.push_back({edge, number}); });
        });
        std::ranges::sort(entries_);
    }

    /// Appends the numbers of those that share an edge with `snap`. Sorts `numbers`, and leaves each once.
    void add_neighbours(const Snap& snap, std::vector<std::size_t>& numbers) const;

private:
    using Entry = std::pair<EdgeId, std::size_t>;

    const Roads& roads_;
    std::vector<Entry> entries_;
};

/// Improves `cell` by the best such route.
void try_direct(const Costing& costing, const Snap& from, const Snap& to, Cell& cell);

}  // namespace chemin
