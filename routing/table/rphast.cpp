#include "routing/table/rphast.hpp"

#include <algorithm>
#include <cassert>

#include "routing/table/quantity_column.hpp"
#include "support/work_limit.hpp"

namespace chemin {

void Rphast::run(const Method& method, std::span<const Terminals> sources, std::span<const Terminals> targets,
                 WantedValues wanted, const RowSink& sink) {
    start(method, carried_quantities(method.costing, wanted));
    // If all targets fit the lanes, one sweep back from them serves any number of sources.
    const bool is_backward = targets.size() <= Lanes::kCount && sources.size() > Lanes::kCount;
    const Direction direction = is_backward ? Direction::backward : Direction::forward;
    const BothWays<std::span<const Terminals>> places{sources, targets};
    const std::vector<std::uint32_t> far_slots = plan_places(places[opposite(direction)], opposite(direction));
    for (const Terminals& place : places[direction]) {
        for (const Terminal& terminal : place) plan_above(hierarchy_->rank_of[terminal.vertex], direction);
    }
    labels_.width = 1 + carried_.size();
    if (const std::size_t needed = slot_count_ * labels_.width; labels_.lanes.items.size() < needed)
        labels_.lanes = AlignedBuffer<Lanes>{needed, Pages::usual};

    std::vector<Cell> row(targets.size());
    for (std::size_t first = 0; first < places[direction].size(); first += Lanes::kCount) {
        const std::size_t count = std::min(Lanes::kCount, places[direction].size() - first);
        WorkLimit::spend(slot_count_ / 8 + count * far_slots.size() / 4);
        labels_.reached.assign(slot_count_, 0);
        for (std::size_t lane = 0; lane < count; ++lane) seed(places[direction][first + lane], lane);
        sweep_up(plans_[direction], labels_);
        sweep_down(plans_[opposite(direction)], labels_);
        for (std::size_t i = 0; i < (is_backward ? sources.size() : count); ++i) {
            read_row(method.costing, wanted, row, [&](std::size_t column) {
                return is_backward ? std::pair{far_slots[i], column} : std::pair{far_slots[column], i};
            });
            sink(row);
        }
    }
}

Rphast::Selection Rphast::select(const Method& method, std::span<const Terminals> sources,
                                 std::span<const Terminals> targets) {
    start(method, {});
    return {
        &plans_, {plan_places(sources, Direction::forward), plan_places(targets, Direction::backward)}, slot_count_};
}

void Rphast::start(const Method& method, std::span<const std::size_t> carried) {
    assert(method.hierarchy && method.column);
    hierarchy_ = method.hierarchy.get();
    for (const Rank rank : touched_) selected_[rank] = {};
    touched_.clear();
    selected_.resize(std::max(selected_.size(), hierarchy_->size()));
    slot_count_ = 0;
    carried_.clear();
    for (const std::size_t quantity : carried) carried_.push_back({quantity, &method.column(quantity)});
    for (const Direction direction : kDirections) plans_[direction].reset(carried_.size());
}

// Depth first, so that a vertex mostly follows its upper neighbours closely and finds their labels in the cache.
std::uint32_t Rphast::plan_above(Rank rank, Direction direction) {
    Selected& own = selected_[rank];
    if (own.is_planned[direction]) return own.slot;
    WorkLimit::spend();
    const std::size_t list = Hierarchy::list_of(rank, direction);
    const std::uint32_t first = hierarchy_->shortcuts.first[list];
    const auto shortcuts = hierarchy_->shortcuts.items.slice(first, hierarchy_->shortcuts.first[list + 1]);
    for (const Carried& carried : carried_) {
        if (carried.of_shortcut->empty()) continue;
        __builtin_prefetch(carried.of_shortcut->data() + first);
    }
    for (const Shortcut& up : shortcuts) {
        if (up.weight < Hierarchy::kMaxDistance && !selected_[up.upper].is_planned[direction])
            plan_above(up.upper, direction);
    }
    if (!own.is_planned[opposite(direction)]) {
        own.slot = slot_count_++;
        touched_.push_back(rank);
    }
    own.is_planned[direction] = true;

    SweepPlan& plan = plans_[direction];
    for (std::size_t index = 0; index < shortcuts.size(); ++index) {
        const Shortcut up = shortcuts[index];
        if (up.weight == Hierarchy::kMaxDistance) continue;
        plan.arcs.push_back({selected_[up.upper].slot, up.weight});
        for (std::size_t i = 0; i < carried_.size(); ++i)
            plan.amounts[i].push_back(carried_[i].along(ShortcutId{first + index}));
    }
    plan.steps.push_back({own.slot, static_cast<std::uint32_t>(plan.arcs.size())});
    return own.slot;
}

// A place becomes one more vertex, with an arc to each of its terminals. Returns their slots.
std::vector<std::uint32_t> Rphast::plan_places(std::span<const Terminals> places, Direction direction) {
    SweepPlan& plan = plans_[direction];
    std::vector<std::uint32_t> slots;
    for (const Terminals& place : places) {
        for (const Terminal& terminal : place) plan_above(hierarchy_->rank_of[terminal.vertex], direction);
        for (const Terminal& terminal : place) {
            if (terminal.cost >= Hierarchy::kMaxDistance) continue;
            plan.arcs.push_back(
                {selected_[hierarchy_->rank_of[terminal.vertex]].slot, static_cast<Weight>(terminal.cost)});
            for (std::size_t i = 0; i < carried_.size(); ++i)
                plan.amounts[i].push_back(column_amount(terminal.used, carried_[i].quantity));
        }
        plan.steps.push_back({slots.emplace_back(slot_count_++), static_cast<std::uint32_t>(plan.arcs.size())});
    }
    return slots;
}

void Rphast::seed(const Terminals& place, std::size_t lane) {
    for (const Terminal& terminal : place) {
        Lanes* label = labels_.reach(selected_[hierarchy_->rank_of[terminal.vertex]].slot);
        if (terminal.cost >= label->of[lane]) continue;
        label->of[lane] = static_cast<Weight>(terminal.cost);
        for (std::size_t i = 0; i < carried_.size(); ++i)
            label[i + 1].of[lane] = column_amount(terminal.used, carried_[i].quantity);
    }
}

void Rphast::read_row(const Costing& costing, WantedValues wanted, std::span<Cell> row, auto slot_and_lane) {
    // The index of each quantity within a label. One that is not carried gets 0, the index of the cost: either it
    // equals the cost, or nobody reads it.
    Quantities index_in_label;
    for (std::size_t i = 0; i < carried_.size(); ++i)
        index_in_label[carried_[i].quantity] = static_cast<std::int64_t>(i + 1);

    for (std::size_t target = 0; target < row.size(); ++target) {
        const Lanes* label = labels_.at(slot_and_lane(target).first);
        const std::size_t lane = slot_and_lane(target).second;
        const auto read = [&](auto where) { return decltype(where){label[where.count].of[lane]}; };
        const Cost cost = label->of[lane];
        row[target] = {cost < Hierarchy::kMaxDistance ? cost : kInfinity, read(index_in_label.duration),
                       read(index_in_label.length)};
        for (std::size_t i = 1; i < labels_.width; ++i) {
            if (label[i].of[lane] == Hierarchy::kMaxDistance) row[target] = Cell::unsettled(row[target].cost);
        }
        if (!wanted.price) continue;
        const Quantities used{.duration = read(index_in_label.duration),
                              .fuel = read(index_in_label.fuel),
                              .toll = read(index_in_label.toll),
                              .ferry = read(index_in_label.ferry),
                              .charge = read(index_in_label.charge)};
        row[target].price = costing.tariff().price(used).total();
    }
}

}  // namespace chemin
