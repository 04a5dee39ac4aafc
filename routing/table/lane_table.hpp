#pragma once

#include <deque>

#include "routing/clock/moment.hpp"
#include "routing/search/method.hpp"
#include "routing/table/cell.hpp"
#include "routing/table/lane_memory.hpp"

namespace chemin {

/// A part of a table in time. Searches start at the `near` places, which are the sources or, with `arrive_by`, the
/// targets. All of those lie in one time zone.
struct TablePart {
    std::vector<const Snap*> near;
    std::span<const Snap* const> far;
    std::vector<Cell*> cells;  ///< For each near place, that of the first far one.
    std::size_t stride = 1;    ///< From there to that of the next.

    Cell& cell(std::size_t near_place, std::size_t far_place) const { return cells[near_place][far_place * stride]; }
    std::size_t count_unsettled(std::size_t near_place) const;
    /// Without the near places whose cells are all settled.
    TablePart unsettled_rows() const;
};

/// What the two searches with a near place in each lane share: the values of a label, the phases, and the ways from and
/// to the places. Times count from the request's.
class LaneTable {
public:
    /// The cost, and then the quantities that are carried along.
    using Values = std::array<std::uint32_t, Quantities::kCount + 2>;

    struct FarGoal : Goal {
        std::size_t place;
    };

    /// With `carries_conditions`, the last value holds the conditions that were met.
    LaneTable(const Stepper& stepper, const TablePart& part, WantedValues wanted, bool carries_conditions);

    const Stepper& stepper() const { return stepper_; }
    std::size_t width() const { return 1 + columns_.size(); }
    /// The column of each value after the cost.
    std::span<const std::size_t> columns() const { return columns_; }
    std::size_t index_of_time() const { return index_of_time_; }
    Instant time_after(std::int64_t count) const { return moved(anchor_, {count}, stepper_.direction()); }

    const Phase& phase(std::size_t index);
    /// The phase must have been asked for.
    Weight end_of(std::size_t index) const { return ends_[index]; }
    Weight start_of(std::size_t index) const { return index == 0 ? 0 : ends_[index - 1]; }
    std::size_t phase_at(Weight time) {
        for (std::size_t index = 0;; ++index) {
            if (index == ends_.size()) phase(index);
            if (time < ends_[index] || ends_[index] == Hierarchy::kMaxDistance) return index;
        }
    }

    Values values_in(const Lanes* label, std::size_t lane) const {
        Values values{};
        for (std::size_t i = 0; i < width(); ++i) values[i] = label[i].of[lane];
        return values;
    }
    /// What `step(moment)` makes of a label. The cost is `kMaxDistance` if that is not reached.
    Values extend(const Values& values, auto step) const {
        if (columns_.empty()) {
            const Moment moment = step(Moment{values[0], time_after(values[0])});
            return {static_cast<Weight>(std::min<Cost>(moment.cost, Hierarchy::kMaxDistance))};
        }
        return plus(values, values_of(step(Tally{{0, time_after(values[index_of_time_])}})));
    }
    Values plus(Values values, const Values& amounts) const {
        for (std::size_t i = 0; i < width(); ++i) {
            values[i] = i > 0 && columns_[i - 1] == kColumnOfConditions
                            ? values[i] | amounts[i]
                            : std::min(values[i] + amounts[i], Hierarchy::kMaxDistance);
        }
        return values;
    }
    Values amounts_of(const Arc& turn) const {
        Values amounts{static_cast<Weight>(stepper_.costing().turning(turn))};
        amounts[index_of_time_] = turn.cost;
        return amounts;
    }
    /// What a step adds at the start of a phase.
    Values amounts_in(std::size_t index, auto step) { return values_of(step(Tally{{0, phase(index).start}})); }

    /// Calls `visit(vertex, values)` for each vertex at whose start a search from a near place begins.
    void for_each_start(const Snap& snap, auto visit) const {
        for (const Position position :
             (stepper_.is_forward() ? departures : arrivals)(stepper_.costing().roads(), snap)) {
            stepper_.for_each_start(position, Tally{{0, anchor_}},
                                    [&](VertexId vertex, const Tally& tally) { visit(vertex, values_of(tally)); });
        }
    }

    /// Those of one far place are consecutive.
    std::span<const FarGoal> goals() const { return goals_; }
    std::span<const FarGoal> goals_of(std::size_t place) const {
        return std::span{goals_}.subspan(first_goal_[place], first_goal_[place + 1] - first_goal_[place]);
    }

    std::size_t index_of(const FarGoal& goal) const { return static_cast<std::size_t>(&goal - goals_.data()); }

    /// Improves the `best` arrivals at a far place from the label of a goal's vertex. `goal` must be one of `goals`.
    void arrive(const FarGoal& goal, const Lanes* label, LaneSet lanes, Lanes* best);
    /// It is marked as unsettled if a value has overflowed.
    Cell cell(const Lanes* label, std::size_t lane) const;

    /// Whether any step has cost so much that a label may have gone past its 32 bits unseen.
    bool has_dear_steps() const { return has_dear_steps_; }

    /// Makes `values` the lane's label if they are cheaper.
    void improve(Lanes* label, std::size_t lane, const Values& values) const {
        if (values[0] >= label->of[lane]) return;
        for (std::size_t i = 0; i < width(); ++i) label[i].of[lane] = values[i];
    }

private:
    /// The way from a goal's vertex to the goal, within one phase.
    struct LastPart {
        Values amounts{};
        bool is_known = false;
        bool is_regular = false;  ///< It is the same at any time in the phase.
    };

    Values values_of(const Tally& tally) const;
    const LastPart& last_part(const FarGoal& goal, std::size_t index);

    const Stepper& stepper_;
    Instant anchor_;
    WantedValues wanted_;
    bool carries_conditions_;
    std::vector<std::size_t> columns_;
    std::size_t index_of_time_ = 0;
    std::deque<Phase> phases_;
    std::vector<Weight> ends_;
    std::vector<FarGoal> goals_;
    std::vector<std::size_t> first_goal_{0};
    std::vector<std::vector<LastPart>> last_parts_;  ///< For each phase and goal.
    mutable bool has_dear_steps_ = false;
};

/// Groups the near places into batches of at most one for each lane. Those of a batch lie close together, so that their
/// searches cover much the same roads.
std::vector<std::vector<std::size_t>> nearby_batches(std::span<const Snap* const> near);

}  // namespace chemin
