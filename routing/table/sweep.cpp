#include "routing/table/sweep.hpp"

#include <algorithm>

#include "support/effort.hpp"

namespace chemin {
namespace {

/// The halves of a shortcut come before it, so one pass adds them all up.
IdVector<ShortcutId, std::uint32_t> add_up(const Network& network, const Hierarchy& hierarchy, std::size_t quantity) {
    const Roads& roads = *network.roads;
    IdVector<ShortcutId, std::uint32_t> amounts(hierarchy.halves.size());
    const auto add = [&](const Shortcut& shortcut, Rank tail) {
        if (shortcut.weight == Hierarchy::kBeyond) return;
        const ShortcutId id = hierarchy.id_of(shortcut);
        const auto [first, second] = hierarchy.halves[id];
        if (first.valid()) {
            amounts[id] = amounts[first] + amounts[ShortcutId{second}];
        } else {
            const VertexId vertex = hierarchy.vertex_of[tail];
            Quantities used = passing_quantities(roads, roads.course_of[vertex]);
            used.duration += Duration{network.graph.find_arc(vertex, VertexId{second})->cost};
            amounts[id] = static_cast<std::uint32_t>(used[quantity]);
        }
    };
    for (const Rank rank : hierarchy.vertex_of.ids()) {
        for (const Shortcut& up : hierarchy.above(rank, Direction::forward)) add(up, rank);
        for (const Shortcut& down : hierarchy.above(rank, Direction::backward)) add(down, down.upper);
    }
    return amounts;
}

bool cost_is_duration(const Costing& costing) {
    return costing.metric() == Metric::fastest && costing.roads().vehicle.highest_factor() == 1;
}

std::uint32_t amount_of(Quantities used, std::size_t quantity) { return static_cast<std::uint32_t>(used[quantity]); }

}  // namespace

void Sweep::run(const Costing& costing, const Hierarchy& hierarchy, std::span<const Terminals> sources,
                std::span<const Terminals> targets, WantedValues wanted, const RowSink& sink) {
    hierarchy_ = &hierarchy;
    clear();
    choose_carried(costing, wanted);
    std::vector<std::uint32_t> target_slots;
    for (const Terminals& target : targets) target_slots.push_back(plan_target(target));
    for (const Terminals& source : sources) {
        for (const Terminal& onset : source) plan_above(hierarchy.rank_of[onset.vertex], Direction::forward);
    }
    labels_.width = 1 + carried_.size();
    labels_.lanes.resize(slot_count_ * labels_.width);

    std::vector<Cell> row(targets.size());
    for (std::size_t first = 0; first < sources.size(); first += Lanes::kCount) {
        const std::size_t count = std::min(Lanes::kCount, sources.size() - first);
        Effort::spend(slot_count_ / 8 + count * targets.size() / 4);
        labels_.reached.assign(slot_count_, 0);
        for (std::size_t lane = 0; lane < count; ++lane) seed(sources[first + lane], lane);
        sweep_up(plans_.forward, labels_);
        sweep_down(plans_.backward, labels_);
        for (std::size_t lane = 0; lane < count; ++lane) {
            read_row(costing, target_slots, lane, wanted, row);
            sink(row);
        }
    }
}

void Sweep::clear() {
    for (const Rank rank : touched_) selected_[rank] = {};
    touched_.clear();
    selected_.resize(hierarchy_->size());
    slot_count_ = 0;
    plans_ = {};
    carried_.clear();
}

void Sweep::choose_carried(const Costing& costing, WantedValues wanted) {
    const Tariff& tariff = costing.tariff();
    const auto count_if = [](bool needed) { return std::int64_t{needed ? 1 : 0}; };
    Quantities needed{
        .length{count_if(wanted.length && costing.metric() != Metric::shortest)},
        .duration{count_if((wanted.duration || (wanted.price && tariff.hour_price > 0)) && !cost_is_duration(costing))},
        .fuel{count_if(wanted.price)},
        .toll{count_if(wanted.price)},
        .ferry{count_if(wanted.price)},
        .charge{count_if(wanted.price)}};
    for (std::size_t quantity = 0; quantity < Quantities::kCount; ++quantity) {
        if (needed[quantity] == 0) continue;
        const auto derive = [&] { return add_up(costing.network(), *hierarchy_, quantity); };
        carried_.push_back({quantity, &hierarchy_->columns[quantity].get(derive)});
    }
    for (const Direction direction : kDirections) plans_[direction].amounts.resize(carried_.size());
}

// Depth first, so that a vertex mostly follows its upper neighbours closely and finds their labels in the cache.
std::uint32_t Sweep::plan_above(Rank rank, Direction direction) {
    Selected& own = selected_[rank];
    if (own.is_planned[direction]) return own.slot;
    Effort::spend();
    const std::span<const Shortcut> shortcuts = hierarchy_->above(rank, direction);
    for (const Carried& carried : carried_)
        __builtin_prefetch(carried.of_shortcut->data() + (shortcuts.data() - hierarchy_->shortcuts.items.begin()));
    for (const Shortcut& up : shortcuts) {
        if (up.weight < Hierarchy::kBeyond && !selected_[up.upper].is_planned[direction])
            plan_above(up.upper, direction);
    }
    if (!own.is_planned[opposite(direction)]) {
        own.slot = slot_count_++;
        touched_.push_back(rank);
    }
    own.is_planned[direction] = true;

    SweepPlan& plan = plans_[direction];
    for (const Shortcut& up : shortcuts) {
        if (up.weight == Hierarchy::kBeyond) continue;
        plan.arcs.push_back({selected_[up.upper].slot, up.weight});
        for (std::size_t i = 0; i < carried_.size(); ++i)
            plan.amounts[i].push_back((*carried_[i].of_shortcut)[hierarchy_->id_of(up)]);
    }
    plan.steps.push_back({own.slot, static_cast<std::uint32_t>(plan.arcs.size())});
    return own.slot;
}

// A target is one more vertex, below the ends of the roads that lead to it.
std::uint32_t Sweep::plan_target(const Terminals& target) {
    for (const Terminal& ending : target) plan_above(hierarchy_->rank_of[ending.vertex], Direction::backward);
    SweepPlan& plan = plans_.backward;
    for (const Terminal& ending : target) {
        if (ending.cost >= Hierarchy::kBeyond) continue;
        plan.arcs.push_back({selected_[hierarchy_->rank_of[ending.vertex]].slot, static_cast<Weight>(ending.cost)});
        for (std::size_t i = 0; i < carried_.size(); ++i)
            plan.amounts[i].push_back(amount_of(ending.used, carried_[i].quantity));
    }
    plan.steps.push_back({slot_count_, static_cast<std::uint32_t>(plan.arcs.size())});
    return slot_count_++;
}

void Sweep::seed(const Terminals& source, std::size_t lane) {
    for (const Terminal& onset : source) {
        Lanes* label = labels_.reach(selected_[hierarchy_->rank_of[onset.vertex]].slot);
        if (onset.cost >= label->of[lane]) continue;
        label->of[lane] = static_cast<Weight>(onset.cost);
        for (std::size_t i = 0; i < carried_.size(); ++i)
            label[i + 1].of[lane] = amount_of(onset.used, carried_[i].quantity);
    }
}

void Sweep::read_row(const Costing& costing, std::span<const std::uint32_t> target_slots, std::size_t lane,
                     WantedValues wanted, std::span<Cell> row) {
    // Where each quantity lies in a label. One that is not carried is either the cost itself or of no interest.
    Quantities place;
    for (std::size_t i = 0; i < carried_.size(); ++i) place[carried_[i].quantity] = static_cast<std::int64_t>(i + 1);

    for (std::size_t target = 0; target < row.size(); ++target) {
        const Lanes* label = labels_.at(target_slots[target]);
        const auto read = [&](auto where) { return decltype(where){label[where.count].of[lane]}; };
        const Cost cost = label->of[lane];
        row[target] = {cost < Hierarchy::kBeyond ? cost : kInfinity, read(place.duration), read(place.length)};
        if (!wanted.price) continue;
        const Quantities used{.duration = read(place.duration),
                              .fuel = read(place.fuel),
                              .toll = read(place.toll),
                              .ferry = read(place.ferry),
                              .charge = read(place.charge)};
        row[target].price = costing.tariff().price(used).total();
    }
}

}  // namespace chemin
