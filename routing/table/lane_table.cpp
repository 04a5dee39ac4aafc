#include "routing/table/lane_table.hpp"

#include <numeric>

#include "routing/table/lane_kernel.hpp"
#include "routing/table/quantity_column.hpp"

namespace chemin {
namespace {

/// Halves the places across their longer side, at a multiple of the lanes.
void split_into_batches(std::span<const Snap* const> near, std::span<std::size_t> places,
                        std::vector<std::vector<std::size_t>>& batches) {
    if (places.size() <= Lanes::kCount) {
        batches.emplace_back(places.begin(), places.end());
        return;
    }
    Box box;
    for (const std::size_t place : places) box.extend(near[place]->location);
    const Vector extent = Plane{box.min}.project(box.max);
    const std::size_t half = (places.size() + Lanes::kCount - 1) / Lanes::kCount / 2 * Lanes::kCount;
    std::ranges::nth_element(places, places.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](std::size_t place) {
        return extent.x > extent.y ? near[place]->location.x : near[place]->location.y;
    });
    split_into_batches(near, places.first(half), batches);
    split_into_batches(near, places.subspan(half), batches);
}

}  // namespace

std::size_t TablePart::count_unsettled(std::size_t near_place) const {
    std::size_t count = 0;
    for (std::size_t place = 0; place < far.size(); ++place) count += cell(near_place, place).is_settled() ? 0 : 1;
    return count;
}

TablePart TablePart::unsettled_rows() const {
    TablePart rest{{}, far, {}, stride};
    for (std::size_t place = 0; place < near.size(); ++place) {
        if (count_unsettled(place) == 0) continue;
        rest.near.push_back(near[place]);
        rest.cells.push_back(cells[place]);
    }
    return rest;
}

LaneTable::LaneTable(const Stepper& stepper, const TablePart& part, WantedValues wanted, bool carries_conditions)
    : stepper_{stepper},
      anchor_{stepper.costing().anchor(part.near.front()->edge)},
      wanted_{wanted},
      carries_conditions_{carries_conditions} {
    const Costing& costing = stepper.costing();
    wanted.duration = true;
    columns_ = carried_quantities(costing, wanted);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (Quantities{.duration{1}}[columns_[i]] != 0) index_of_time_ = i + 1;
    }
    if (carries_conditions) columns_.push_back(kColumnOfConditions);
    for (std::size_t place = 0; place < part.far.size(); ++place) {
        for (const Goal& goal :
             stepper.goals_at((stepper.is_forward() ? arrivals : departures)(costing.roads(), *part.far[place])))
            goals_.push_back({goal, place});
        first_goal_.push_back(goals_.size());
    }
}

const Phase& LaneTable::phase(std::size_t index) {
    const Costing& costing = stepper_.costing();
    while (phases_.size() <= index) {
        phases_.push_back(Phase::from(costing.roads(), *costing.clock(), phases_.empty() ? anchor_ : phases_.back().end,
                                      stepper_.direction()));
        ends_.push_back(static_cast<Weight>(std::min<std::int64_t>(
            elapsed(anchor_, phases_.back().end, stepper_.direction()).count, Hierarchy::kMaxDistance)));
    }
    return phases_[index];
}

LaneTable::Values LaneTable::values_of(const Tally& tally) const {
    has_dear_steps_ |= tally.is_reached() && tally.cost >= Hierarchy::kMaxDistance / 4;
    Values values{static_cast<Weight>(std::min<Cost>(tally.cost, Hierarchy::kMaxDistance))};
    for (std::size_t i = 0; i < columns_.size() && tally.is_reached(); ++i)
        values[i + 1] = columns_[i] == kColumnOfConditions ? tally.conditions : column_amount(tally.used, columns_[i]);
    return values;
}

const LaneTable::LastPart& LaneTable::last_part(const FarGoal& goal, std::size_t index) {
    last_parts_.resize(std::max(last_parts_.size(), index + 1));
    last_parts_[index].resize(goals_.size());
    LastPart& part = last_parts_[index][index_of(goal)];
    if (!part.is_known) {
        part = {amounts_in(index, [&](const auto& moment) { return stepper_.finish(goal, moment); }), true,
                conditions_on(stepper_.costing().roads(), goal.position.vertex) == 0};
    }
    return part;
}

void LaneTable::arrive(const FarGoal& goal, const Lanes* label, LaneSet lanes, Lanes* best) {
    const Lanes& times = label[index_of_time_];
    while (lanes != 0) {
        const std::size_t index = phase_at(times.of[std::countr_zero(lanes)]);
        const LastPart& part = last_part(goal, index);
        const Weight end = end_of(index);
        const LaneSet before = index == 0 ? 0 : lanes_within(times, start_of(index) - 1);
        const LaneSet in_phase =
            lanes & ~before & (end < Hierarchy::kMaxDistance ? lanes_within(times, end - 1) : lanes);
        const Weight duration = part.amounts[index_of_time_];
        const LaneSet regular = part.is_regular && duration <= end ? in_phase & lanes_within(times, end - duration) : 0;
        improve_lanes(best, label, std::span{part.amounts}.first(width()), carries_conditions_, regular);
        for_each_lane(in_phase & ~regular, [&](std::size_t lane) {
            improve(best, lane,
                    extend(values_in(label, lane), [&](const auto& moment) { return stepper_.finish(goal, moment); }));
        });
        lanes &= ~in_phase;
    }
}

Cell LaneTable::cell(const Lanes* label, std::size_t lane) const {
    const Cost cost = label->of[lane];
    if (cost == Hierarchy::kMaxDistance) return {};
    // One that is not carried either equals the cost, or nobody reads it.
    Quantities used{.length{cost}, .duration{cost}};
    bool has_overflowed = false;
    for (std::size_t i = 1; i < width() && columns_[i - 1] != kColumnOfConditions; ++i) {
        used[columns_[i - 1]] = label[i].of[lane];
        has_overflowed |= label[i].of[lane] == Hierarchy::kMaxDistance;
    }
    if (has_overflowed) return Cell::unsettled();
    return wanted_.price ? Cell::of(stepper_.costing(), cost, used) : Cell{cost, used.duration, used.length};
}

std::vector<std::vector<std::size_t>> nearby_batches(std::span<const Snap* const> near) {
    std::vector<std::size_t> places(near.size());
    std::iota(places.begin(), places.end(), 0);
    std::vector<std::vector<std::size_t>> batches;
    split_into_batches(near, places, batches);
    return batches;
}

}  // namespace chemin
