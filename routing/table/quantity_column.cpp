#include "routing/table/quantity_column.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

// The halves of a shortcut come before it, so one pass adds them all up.
QuantityColumn sum_along_shortcuts(const LiveNetwork& network, const Hierarchy& hierarchy, std::size_t quantity) {
    assert(network.roads && quantity < Quantities::kCount);
    const Roads& roads = *network.roads;
    QuantityColumn amounts(hierarchy.halves.size());
    const auto add = [&](const Shortcut& shortcut, Rank tail) {
        if (shortcut.weight == Hierarchy::kMaxDistance) return;
        const ShortcutId id = hierarchy.id_of(shortcut);
        const auto [first, second] = hierarchy.halves[id];
        if (first.valid()) {
            amounts[id] = std::min(amounts[first] + amounts[ShortcutId{second}], Hierarchy::kMaxDistance);
        } else {
            const VertexId vertex = hierarchy.vertex_of[tail];
            Quantities used = passing_quantities(roads, roads.directed_edge_of[vertex]);
            used.duration += Duration{network.graph().find_arc(vertex, VertexId{second})->cost};
            amounts[id] = column_amount(used, quantity);
        }
    };
    for (const Rank rank : hierarchy.vertex_of.ids()) {
        for (const Shortcut& up : hierarchy.upward_shortcuts(rank, Direction::forward)) add(up, rank);
        for (const Shortcut& down : hierarchy.upward_shortcuts(rank, Direction::backward)) add(down, down.upper);
    }
    if (std::ranges::all_of(amounts, std::logical_not{})) return {};
    return amounts;
}

}  // namespace chemin
