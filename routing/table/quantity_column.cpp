#include "routing/table/quantity_column.hpp"

#include <algorithm>
#include <cassert>

#include "routing/clock/conditions.hpp"

namespace chemin {

// The halves of a shortcut come before it, so one pass adds them all up.
QuantityColumn sum_along_shortcuts(const Costing& costing, const Hierarchy& hierarchy, std::size_t quantity) {
    const LiveRoads& roads = costing.roads();
    const bool is_of_conditions = quantity == kColumnOfConditions;
    QuantityColumn amounts(hierarchy.halves.size());
    const auto add = [&](ShortcutId id, Rank lower, Direction direction) {
        const Shortcut shortcut = hierarchy.shortcut(id);
        if (shortcut.weight == Hierarchy::kMaxDistance) return;
        const auto [first, second] = hierarchy.halves[id];
        if (first.valid()) {
            amounts[id] = is_of_conditions
                              ? amounts[first] | amounts[ShortcutId{second}]
                              : std::min(amounts[first] + amounts[ShortcutId{second}], Hierarchy::kMaxDistance);
            return;
        }
        const VertexId vertex = hierarchy.vertex_of[direction == Direction::forward ? lower : shortcut.upper];
        if (is_of_conditions) {
            amounts[id] = conditions_on(roads, vertex);
            return;
        }
        const DirectedEdge directed = roads.directed_edge_of[vertex];
        const Quantities turn{.duration{costing.graph().cost_of_arc(vertex, VertexId{second})},
                              .charge = roads.charge_after(directed)};
        amounts[id] = column_amount(costing.used({directed, {}, roads.length(directed)}).value() + turn, quantity);
    };
    for (const Rank rank : hierarchy.vertex_of.ids()) {
        for (const Direction direction : kDirections) {
            for (const ShortcutId id : hierarchy.upward_ids(rank, direction)) add(id, rank, direction);
        }
    }
    if (std::ranges::all_of(amounts, std::logical_not{})) return {};
    return amounts;
}

std::vector<std::size_t> carried_quantities(const Costing& costing, WantedValues wanted) {
    const auto count_if = [](bool needed) { return std::int64_t{needed ? 1 : 0}; };
    const bool needs_duration = wanted.duration || (wanted.price && costing.tariff().hour_price > 0);
    Quantities needed{.length{count_if(wanted.length && !cost_is_length(costing))},
                      .duration{count_if(needs_duration && !cost_is_duration(costing))},
                      .fuel{count_if(wanted.price)},
                      .toll{count_if(wanted.price)},
                      .ferry{count_if(wanted.price)},
                      .charge{count_if(wanted.price)}};
    std::vector<std::size_t> quantities;
    for (std::size_t quantity = 0; quantity < Quantities::kCount; ++quantity) {
        if (needed[quantity] != 0) quantities.push_back(quantity);
    }
    return quantities;
}

}  // namespace chemin
