#include "routing/table/quantity_column.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

// The halves of a shortcut come before it, so one pass adds them all up.
QuantityColumn sum_along_shortcuts(const LiveNetwork& network, const Hierarchy& hierarchy, std::size_t quantity) {
    assert(network.roads && quantity < Quantities::kCount);
    const Roads& roads = *network.roads;
    QuantityColumn amounts(hierarchy.halves.size());
    const auto add = [&](ShortcutId id, Rank lower, Direction direction) {
        const Shortcut shortcut = hierarchy.shortcut(id);
        if (shortcut.weight == Hierarchy::kMaxDistance) return;
        const auto [first, second] = hierarchy.halves[id];
        if (first.valid()) {
            amounts[id] = std::min(amounts[first] + amounts[ShortcutId{second}], Hierarchy::kMaxDistance);
        } else {
            const VertexId vertex = hierarchy.vertex_of[direction == Direction::forward ? lower : shortcut.upper];
            Quantities used = passing_quantities(roads, roads.directed_edge_of[vertex]);
            used.duration += Duration{network.graph().cost_of_arc(vertex, VertexId{second})};
            amounts[id] = column_amount(used, quantity);
        }
    };
    for (const Rank rank : hierarchy.vertex_of.ids()) {
        for (const Direction direction : kDirections) {
            for (const ShortcutId id : hierarchy.upward_ids(rank, direction)) add(id, rank, direction);
        }
    }
    if (std::ranges::all_of(amounts, std::logical_not{})) return {};
    return amounts;
}

}  // namespace chemin
