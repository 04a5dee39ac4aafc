#include "routing/table/cell_sweep.hpp"

#include "support/work_limit.hpp"

namespace chemin {

void plan_cell(const CellTree& tree, CellId cell, const SweptWeights& weights, Direction direction, SweepPlan& plan) {
    const auto& lists = weights.hierarchy->shortcuts;
    plan.reset(weights.columns.size());
    plan.ends_with_bits = weights.ends_with_conditions;
    std::uint32_t slot = tree.first_slots[cell];
    for (const CellTree::Member member : tree.members[cell]) {
        const std::size_t list = Hierarchy::list_of(member.rank, direction);
        const std::size_t first = lists.first[list];
        const std::size_t last = lists.first[list + 1];
        // A walk through the cells reads the lists by falling rank.
        for (const std::size_t back : {64, 128}) lists.items.prefetch(first - std::min(first, back));
        plan.arcs.resize(plan.arcs.size() + last - first);
        std::ranges::transform(lists.items.slice(first, last),
                               plan.arcs.end() - static_cast<std::ptrdiff_t>(last - first),
                               [slot_of = tree.slot_of.begin()](Shortcut up) {
                                   return SweepPlan::Arc{slot_of[up.upper.value], up.weight};
                               });
        for (std::size_t i = 0; i < weights.columns.size(); ++i) {
            const QuantityColumn& column = *weights.columns[i];
            for (std::size_t id = first; id < last; ++id)
                plan.amounts[i].push_back(column.empty() ? 0 : column[ShortcutId{id}]);
        }
        plan.steps.push_back({slot++, static_cast<std::uint32_t>(plan.arcs.size())});
    }
}

void CellSweep::begin(const CellTree& tree, const SweptWeights& weights, LaneSet lanes, KeptLabels& kept) {
    tree_ = &tree;
    weights_ = &weights;
    seeded_.clear(tree, seeds.size());
    for (std::uint32_t i = 0; i < seeds.size(); ++i) {
        const LaneSet lane = lanes & 1U << seeds[i].lane;
        if (lane != 0 && seeds.values(i)[weights.index_of_time] <= weights.limit)
            seeded_.add(tree, seeds[i].place.cell, lane, i);
    }
    labels_.width = weights.width();
    if (const std::size_t needed = tree.slot_count * labels_.width; labels_.lanes.items.size() < needed)
        labels_.lanes = AlignedBuffer<Lanes>{needed, Pages::usual};
    labels_.reached.resize(tree.slot_count);
    sides_.resize(std::max(sides_.size(), tree.slot_count));
    kept_of_.resize(std::max(kept_of_.size(), tree.size()));
    kept_ = &kept;
}

void CellSweep::forget(CellId cell) {
    WorkLimit::spend(tree_->members[cell].size() / 4);
    std::fill_n(&labels_.reached[tree_->first_slots[cell]], tree_->members[cell].size(), 0);
}

void CellSweep::open(CellId cell) {
    forget(cell);
    seeded_.for_each_in(cell, [&](std::uint32_t seed) {
        const auto [place, lane] = seeds[seed];
        const std::span<const std::uint32_t> values = seeds.values(seed);
        Lanes* own = labels_.reach(place.slot);
        if (values[0] >= own->of[lane]) return;
        for (std::size_t i = 0; i < values.size(); ++i) own[i].of[lane] = values[i];
    });
}

void CellSweep::close(CellId cell, const SweepPlan& up, bool is_kept) {
    sweep_up(up, labels_);
    if (!is_kept) return;
    const auto first = static_cast<std::uint32_t>(kept_->slots.size());
    for (std::uint32_t slot = tree_->first_slots[cell]; slot < tree_->end_slot(cell); ++slot) {
        if (labels_.reached[slot] == 0) continue;
        std::copy_n(label(slot), labels_.width, &kept_->lanes.items[kept_->slots.size() * labels_.width]);
        kept_->slots.push_back(slot);
    }
    kept_of_[cell] = {first, static_cast<std::uint32_t>(kept_->slots.size())};
}

void CellSweep::descend_into(CellId cell, const SweepPlan& down) {
    forget(cell);
    for (auto [i, last] = kept_of_[cell]; i < last && seeded()[cell] != 0; ++i) {
        labels_.reached[kept_->slots[i]] = 1;
        std::copy_n(&kept_->lanes.items[i * labels_.width], labels_.width, labels_.at(kept_->slots[i]));
    }
    sweep_down(down, labels_);
}

void CellSweep::find_sides(std::uint32_t first, std::uint32_t end) {
    sort_into_sides({label(first), (end - first) * labels_.width}, weights_->index_of_time, weights_->limit,
                    {&sides_[first], end - first});
}

}  // namespace chemin
