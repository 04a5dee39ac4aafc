#include "routing/table/quantity_column.hpp"

#include <algorithm>
#include <cassert>

#include "routing/clock/conditions.hpp"

namespace chemin {
namespace {

/// What passing each rank's vertex adds to a column.
IdVector<Rank, std::uint32_t> amounts_of_ranks(const Costing& costing, const Hierarchy& hierarchy,
                                               std::size_t quantity) {
    IdVector<Rank, std::uint32_t> amounts(hierarchy.size());
    for (const VertexId vertex : hierarchy.rank_of.ids()) {
        amounts[hierarchy.rank_of[vertex]] = quantity == kColumnOfConditions
                                                 ? conditions_on(costing.roads(), vertex)
                                                 : column_amount(used_in_passing(costing, vertex), quantity);
    }
    return amounts;
}

}  // namespace

// The halves of a shortcut come before it, so one pass adds them all up.
QuantityColumn sum_along_shortcuts(const Costing& costing, const Hierarchy& hierarchy, std::size_t quantity) {
    const bool is_of_conditions = quantity == kColumnOfConditions;
    const bool counts_turns = !is_of_conditions && column_amount({.duration{1}}, quantity) > 0;
    const IdVector<Rank, std::uint32_t> of_rank = amounts_of_ranks(costing, hierarchy, quantity);
    if (!counts_turns && std::ranges::all_of(of_rank, std::logical_not{})) return {};

    QuantityColumn amounts(hierarchy.halves.size());
    const auto join = [&](std::uint32_t a, std::uint32_t b) {
        return is_of_conditions ? a | b : std::min(a + b, Hierarchy::kMaxDistance);
    };
    const auto add = [&](ShortcutId id, Rank lower, Direction direction) {
        const Shortcut shortcut = hierarchy.shortcut(id);
        if (shortcut.weight == Hierarchy::kMaxDistance) return;
        const auto [first, second] = hierarchy.halves[id];
        if (first.valid()) {
            amounts[id] = join(amounts[first], amounts[ShortcutId{second}]);
            return;
        }
        const Rank tail = direction == Direction::forward ? lower : shortcut.upper;
        const Weight turn = counts_turns ? costing.graph().cost_of_arc(hierarchy.vertex_of[tail], VertexId{second}) : 0;
        amounts[id] = join(of_rank[tail], std::min(turn, Hierarchy::kMaxDistance));
    };
    for (const Rank rank : hierarchy.vertex_of.ids()) {
        for (const Direction direction : kDirections) {
            for (const ShortcutId id : hierarchy.upward_ids(rank, direction)) add(id, rank, direction);
        }
    }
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
