#include "routing/table/frontier_sweep.hpp"

#include <numeric>

#include "routing/table/lane_kernel.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// The gates that a sweep takes as shut, and for how long after the request's time they are.
struct Shutting {
    std::vector<ShutGate> gates{};
    Duration span{};
};

class FrontierSweep {
public:
    FrontierSweep(PeriodIndexes& indexes, const Costing& costing, LaneMemory& memory, const TablePart& part,
                  WantedValues wanted, Shutting shutting)
        : indexes_{indexes},
          shutting_{std::move(shutting)},
          costing_{costing},
          stepper_{costing, costing.clock()->direction(), Stepper::Gates::ignore, shutting_.gates},
          part_{part},
          table_{stepper_, part, wanted, has_conditions(costing.roads())},
          distances_{.labels = memory,
                     .direction = stepper_.direction(),
                     .ends_with_conditions = has_conditions(costing.roads())},
          far_order_(part.far.size()),
          open_(part.far.size()),
          is_doubtful_(part.far.size()) {
        if (wanted.price || costing.scale().rates.each.fuel > Fuel{})
            always_in_force_ = conditions_of_speed_limits(costing.roads());
    }

    /// Stops early if so many routes meet gates that it is quicker to go on with these shut.
    std::optional<Shutting> run() {
        // Any other cost than the time goes by hierarchies only if it is the same at all times.
        if (!is_by_time_ && costing_.depends_on_speed() && table_.phase(0).period != Period::always(costing_.roads()))
            return std::nullopt;
        if (!use_phase(0)) return std::nullopt;
        std::iota(far_order_.begin(), far_order_.end(), 0);
        std::ranges::sort(far_order_, std::greater{}, [&](std::size_t place) {
            return table_.goals_of(place).empty() ? Rank{}
                                                  : distances_.hierarchy->rank_of[table_.goals_of(place)[0].vertex];
        });
        for (const LaneTable::FarGoal& goal : table_.goals()) {
            if (stepper_.may_open_later(goal.position.vertex)) is_doubtful_[goal.place] = true;
        }
        for (const std::vector<std::size_t>& batch : nearby_batches(part_.near)) {
            sweep(batch);
            const auto [unsure, longest] = write(batch);
            if (unsure < kPairsPerSweep / 4 || !shutting_.gates.empty()) continue;
            const Duration span{3 * longest.count / 2};
            const auto [from, until] =
                std::minmax({table_.time_after(0), table_.time_after(span.count + kSecond.count)});
            if (std::vector<ShutGate> gates = gates_shut_during(costing_.roads(), *costing_.clock(), {from, until});
                !gates.empty())
                return Shutting{std::move(gates), span};
        }
        return std::nullopt;
    }

private:
    /// The values of its lanes follow each other in `seed_values_`.
    struct LaneSeed {
        VertexId vertex;
        LaneSet lanes = 0;
    };

    /// The weights of one phase. The method refers to the costing.
    struct PhaseWeights {
        PhaseWeights(PeriodIndexes& indexes, Costing during)
            : costing{std::move(during)}, method{indexes.method(costing)} {}

        Costing costing;
        Method method;
    };

    /// False if it has no hierarchy.
    bool use_phase(std::size_t index) {
        if (index == weights_.size()) {
            Period period = table_.phase(index).period;
            period.shut_gates = shutting_.gates;
            weights_.emplace_back(indexes_, costing_.during(std::move(period)));
        }
        const Method& method = weights_[index].method;
        if (!method.hierarchy) return false;
        distances_.hierarchy = method.hierarchy.get();
        distances_.limit = is_by_time_ ? table_.end_of(index) : Hierarchy::kMaxDistance - 1;
        distances_.columns.clear();
        for (const std::size_t column : table_.columns())
            distances_.columns.push_back(method.column(column).empty() ? nullptr : method.column(column).data());
        return true;
    }

    /// Leaves in `open_` the lanes whose cells it could not tell.
    void sweep(std::span<const std::size_t> batch) {
        seeds_.clear();
        seed_values_.clear();
        doubtful_ = 0;
        for (std::uint32_t lane = 0; lane < batch.size(); ++lane) {
            table_.for_each_start(*part_.near[batch[lane]], [&](VertexId vertex, const LaneTable::Values& values) {
                add_seed(vertex, lane, values);
            });
        }
        for (std::size_t place = 0; place < open_.size(); ++place) table_.forget(place);
        std::ranges::fill(open_, ~LaneSet{0} >> (Lanes::kCount - batch.size()));
        for (std::size_t phase = 0; use_phase(phase); ++phase) {
            const LaneSet waiting = spread();
            const LaneSet late = arrive(waiting);
            WorkLimit::spend(distances_.labels.size());
            if (late == 0 || table_.end_of(phase) > Period::kHorizon.count) return;
            for (const CellId cell : distances_.labels.seeded_cells.marked()) {
                if (!tree_->parents[cell].valid()) cross_in(cell, late & distances_.labels.seeded_cells[cell]);
            }
        }
    }

    /// Climbs from the seeds that lie within the phase, and keeps the others. Returns the lanes of those.
    LaneSet spread() {
        const Hierarchy& hierarchy = *distances_.hierarchy;
        LaneMemory& labels = distances_.labels;
        labels.reset(hierarchy.size(), table_.width());
        distances_.seeded.assign(hierarchy.size() / 64 + 1, 0);
        LaneSet waiting = 0;
        used_seeds_.clear();
        seeds_.swap(used_seeds_);
        const std::vector<std::uint32_t> all_values = std::exchange(seed_values_, {});
        const std::uint32_t* next = all_values.data();
        for (auto& [vertex, lanes] : used_seeds_) {
            const Rank rank = hierarchy.rank_of[vertex];
            Lanes* label = labels.at(labels.touch(rank.value));
            distances_.seeded[rank.value / 64] |= std::uint64_t{1} << rank.value % 64;
            for_each_lane(lanes, [&, own = vertex](std::size_t lane) {
                LaneTable::Values values{};
                for (std::size_t i = 0; i < table_.width(); ++i) values[i] = *next++;
                if (values[0] <= distances_.limit) return table_.improve(label, lane, values);
                add_seed(own, lane, values);
                waiting |= 1U << lane;
            });
        }
        climb(distances_);
        return waiting;
    }

    /// Finishes the goals that are reached within the phase. Returns the lanes with others left, and marks the cells
    /// for the search of their frontiers.
    LaneSet arrive(LaneSet waiting) {
        std::vector<LaneSeed> late_goals;
        LaneSet late_lanes = 0;
        for (const std::size_t place : far_order_) {
            if (open_[place] == 0) continue;
            LaneSet late = waiting;
            for (const LaneTable::FarGoal& goal : table_.goals_of(place)) {
                const std::uint32_t slot = descend_to(distances_, goal.vertex);
                table_.arrive(goal, distances_.labels.at(slot), open_[place] & distances_.sides[slot].early);
                late |= distances_.sides[slot].late;
            }
            open_[place] &= late;
            for_each_lane(open_[place], [&](std::size_t lane) {
                if (table_.best(place)->of[lane] <= distances_.limit) open_[place] &= ~(1U << lane);
            });
            late_lanes |= open_[place];
            for (const LaneTable::FarGoal& goal : table_.goals_of(place))
                late_goals.push_back({goal.vertex, open_[place] & sides_of(goal.vertex).late});
        }
        if (late_lanes == 0) return 0;
        LaneMemory& memory = distances_.labels;
        tree_ = &indexes_.cells();
        for (const auto& [marks, marked] :
             {std::tie(memory.seeded_cells, used_seeds_), std::tie(memory.wanted_cells, late_goals)}) {
            marks.clear(*tree_);
            for (const auto& [vertex, lanes] : marked) marks.mark(*tree_, vertex, lanes);
        }
        return late_lanes;
    }

    LaneDistances::Sides sides_of(VertexId vertex) {
        const std::uint32_t slot = descend_to(distances_, vertex);
        return distances_.sides[slot];
    }

    /// Seeds the next phase from the frontiers of these lanes within a cell.
    void cross_in(CellId cell, LaneSet lanes) {
        const CellTree& tree = *tree_;
        const std::size_t labels_before = distances_.labels.size();
        // Each loop asks the memory for what the next one reads.
        for (const VertexId vertex : tree.own_vertices[cell]) prefetch_descent(distances_, vertex);
        for (const VertexId vertex : tree.own_vertices[cell]) {
            if ((sides_of(vertex).early & lanes) != 0) prefetch_drive(costing_.network(), vertex);
        }
        for (const VertexId vertex : tree.own_vertices[cell]) cross_from(vertex, lanes);
        for (const CellId child : tree.children[cell]) {
            LaneSet entering = distances_.labels.seeded_cells[child];
            for (const VertexId entrance : tree.exits[opposite(stepper_.direction())][child]) {
                if ((lanes & ~entering) == 0) break;
                entering |= sides_of(entrance).early;
            }
            entering &= lanes;
            LaneSet leaving = distances_.labels.wanted_cells[child];
            for (const VertexId exit : tree.exits[stepper_.direction()][child]) {
                if ((entering & ~leaving) == 0) break;
                leaving |= sides_of(exit).late;
            }
            if ((entering & leaving) != 0) cross_in(child, entering & leaving);
        }
        // No other cell reads the labels within this one. Using their slots again keeps them in the processor's cache.
        WorkLimit::spend(distances_.labels.size() - labels_before);
        distances_.labels.keep_first(labels_before);
        distances_.sides.resize(labels_before);
    }

    void cross_from(VertexId vertex, LaneSet lanes) {
        const std::uint32_t slot = descend_to(distances_, vertex);
        lanes &= distances_.sides[slot].early;
        if (lanes == 0) return;
        const Lanes* label = distances_.labels.at(slot);
        std::array<LaneTable::Values, Lanes::kCount> left;  // Forward, all arcs share the drive to the vertex's end.
        LaneSet have_left = 0;
        for (const Arc& arc : costing_.graph().arcs(vertex, stepper_.direction())) {
            const LaneSet crossing = lanes & sides_of(arc.other).late;
            if (crossing == 0) continue;
            const LaneTable::Values turn = table_.amounts_of(arc);
            for_each_lane(stepper_.is_forward() ? crossing & ~have_left : crossing, [&](std::size_t lane) {
                left[lane] = table_.extend(label, lane, [&](const auto& tally) {
                    return stepper_.is_forward() ? stepper_.leave({vertex, {}}, tally)
                                                 : stepper_.step(vertex, arc, tally);
                });
            });
            have_left |= crossing;
            for_each_lane(crossing, [&](std::size_t lane) {
                if (left[lane][0] < Hierarchy::kMaxDistance) {
                    add_seed(arc.other, lane, stepper_.is_forward() ? table_.plus(left[lane], turn) : left[lane]);
                } else if (stepper_.may_open_later(stepper_.is_forward() ? vertex : arc.other)) {
                    doubtful_ |= 1U << lane;
                }
            });
        }
    }

    void add_seed(VertexId vertex, std::size_t lane, const LaneTable::Values& values) {
        if (values[0] == Hierarchy::kMaxDistance) return;
        if (seeds_.empty() || seeds_.back().vertex != vertex || (seeds_.back().lanes >> lane) != 0)
            seeds_.push_back({vertex});
        seeds_.back().lanes |= 1U << lane;
        seed_values_.insert(seed_values_.end(), values.begin(),
                            values.begin() + static_cast<std::ptrdiff_t>(table_.width()));
    }

    /// The conditions that may be in force on a trip of this duration.
    ConditionBits in_force_for(Duration duration) {
        constexpr Duration kStep{15 * kMinute.count};
        while (in_force_.size() <= static_cast<std::size_t>(duration.count / kStep.count)) {
            const auto steps = static_cast<std::int64_t>(in_force_.size());
            // A departure is rounded down to the second.
            const auto [from, until] = std::minmax(
                {table_.time_after(steps * kStep.count), table_.time_after((steps + 1) * kStep.count + kSecond.count)});
            in_force_.push_back(
                (in_force_.empty() ? always_in_force_ : in_force_.back()) |
                conditions_in_force(costing_.roads(), *costing_.clock(), {from, until}, shutting_.gates));
        }
        return in_force_[duration.count / kStep.count];
    }

    bool is_sure(const Cell& cell, std::size_t place, std::size_t lane) {
        if (is_doubtful_[place] || ((open_[place] | doubtful_) >> lane & 1) != 0) return false;
        // With another cost than the time, the route may be too dear for a hierarchy. Behind a shut gate there is none,
        // since the gate stays shut for half as long again as the longest trip takes.
        if (!cell.has_route())
            return is_by_time_ || (!table_.has_dear_steps() && weights_[0].method.has_only_short_paths());
        if (!is_by_time_ && cell.duration.count > table_.end_of(0)) return false;
        if (!shutting_.gates.empty() && cell.duration > shutting_.span) return false;
        const ConditionBits met = distances_.ends_with_conditions ? table_.best(place)[table_.width() - 1].of[lane] : 0;
        return met == 0 || (met & in_force_for(cell.duration)) == 0;
    }

    /// Returns how many cells stay unsettled, and the longest duration.
    std::pair<std::size_t, Duration> write(std::span<const std::size_t> batch) {
        WorkLimit::spend(batch.size() * open_.size() / 4);
        std::size_t unsure = 0;
        Duration longest;
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
            for (std::size_t place = 0; place < open_.size(); ++place) {
                const Cell cell = table_.cell(place, lane);
                longest = std::max(longest, cell.duration);
                is_sure(cell, place, lane) ? void(part_.cell(batch[lane], place) = cell) : void(++unsure);
            }
        }
        return {unsure, longest};
    }

    PeriodIndexes& indexes_;
    Shutting shutting_;
    const Costing& costing_;
    bool is_by_time_ = cost_is_duration(costing_);
    Stepper stepper_;
    const TablePart& part_;
    const CellTree* tree_ = nullptr;  ///< Null until a trip outlasts its phase.
    LaneTable table_;
    LaneDistances distances_;
    std::deque<PhaseWeights> weights_;
    std::vector<LaneSeed> seeds_;
    std::vector<std::uint32_t> seed_values_;
    std::vector<LaneSeed> used_seeds_;
    std::vector<std::size_t> far_order_;  ///< By falling rank, so that the hierarchy is read in one pass.
    std::vector<LaneSet> open_;           ///< For each far place, the lanes that may yet find a better way there.
    // The far places and the lanes that meet a closure with dates, which whoever comes later may find open.
    std::vector<bool> is_doubtful_;
    LaneSet doubtful_ = 0;
    ConditionBits always_in_force_ = 0;
    std::vector<ConditionBits> in_force_;
};

}  // namespace

void sweep_frontiers(PeriodIndexes& indexes, const Costing& costing, LaneMemory& memory, const TablePart& part,
                     WantedValues wanted) {
    if (std::optional<Shutting> shutting = FrontierSweep{indexes, costing, memory, part, wanted, {}}.run())
        FrontierSweep{indexes, costing, memory, part.unsettled_rows(), wanted, std::move(*shutting)}.run();
}

}  // namespace chemin
