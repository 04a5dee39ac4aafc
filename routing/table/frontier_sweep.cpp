#include "routing/table/frontier_sweep.hpp"

#include "routing/table/lane_frontiers.hpp"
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
    FrontierSweep(PeriodIndexes& indexes, const Costing& costing, CellSweeps& sweeps, const TablePart& part,
                  WantedValues wanted, Shutting shutting)
        : indexes_{indexes},
          shutting_{std::move(shutting)},
          costing_{costing},
          stepper_{costing, costing.clock()->direction(), Stepper::Gates::ignore, shutting_.gates},
          part_{part},
          table_{stepper_, part, wanted, has_conditions(costing.roads())},
          sweeps_{sweeps},
          weights_{.direction = stepper_.direction(), .ends_with_conditions = has_conditions(costing.roads())},
          is_doubtful_(part.far.size()) {
        if (wanted.price || costing.scale().rates.each.fuel > Fuel{})
            always_in_force_ = conditions_of_speed_limits(costing.roads());
    }

    /// Stops early if so many routes meet gates that it is quicker to go on with these shut.
    std::optional<Shutting> run() {
        if (!goes_across_phases_ && table_.phase(0).period != Period::always(costing_.roads())) return std::nullopt;
        if (!use_phase(0)) return std::nullopt;
        for (const LaneTable::FarGoal& goal : table_.goals()) {
            if (stepper_.may_open_later(goal.position.vertex)) is_doubtful_[goal.place] = true;
        }
        LaneFrontiers frontiers{indexes_.cells(), table_, weights_, sweeps_};
        const std::vector<std::vector<std::size_t>> all = nearby_batches(part_.near);
        // The first batch shows whether gates are worth shutting.
        bool is_trial = weights_.ends_with_conditions && shutting_.gates.empty();
        for (std::span rest{all}; !rest.empty();) {
            const std::size_t most = std::exchange(is_trial, false) ? 1 : frontiers.most_batches();
            const std::size_t rounds = (rest.size() + most - 1) / most;
            const std::span batches = rest.first((rest.size() + rounds - 1) / rounds);
            rest = rest.subspan(batches.size());
            frontiers.start(part_, batches);
            for (std::size_t phase = 0;
                 use_phase(phase) && frontiers.arrive() && table_.end_of(phase) <= Period::kHorizon.count; ++phase)
                frontiers.cross();
            Written written;
            for (std::size_t i = 0; i < batches.size(); ++i) write(frontiers.batch(i), batches[i], written);
            if (written.unsure < batches.size() * kPairsPerSweep / 4 || !shutting_.gates.empty()) continue;
            if (Shutting shutting = shutting_for(written.longest); !shutting.gates.empty()) return shutting;
        }
        return std::nullopt;
    }

private:
    struct Written {
        std::size_t unsure = 0;  ///< The cells that stay unsettled.
        Duration longest{};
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
        if (index == phases_.size()) {
            Period period = table_.phase(index).period;
            period.shut_gates = shutting_.gates;
            phases_.emplace_back(indexes_, costing_.during(std::move(period)));
        }
        const Method& method = phases_[index].method;
        if (!method.hierarchy) return false;
        weights_.hierarchy = method.hierarchy.get();
        weights_.index_of_time = table_.index_of_time();
        weights_.limit = goes_across_phases_ ? table_.end_of(index) : Hierarchy::kMaxDistance - 1;
        weights_.columns.clear();
        for (const std::size_t column : table_.columns()) weights_.columns.push_back(&method.column(column));
        return true;
    }

    Shutting shutting_for(Duration longest_trip) const {
        const Duration span{3 * longest_trip.count / 2};
        const auto [from, until] = std::minmax({table_.time_after(0), table_.time_after(span.count + kSecond.count)});
        return {gates_shut_during(costing_.roads(), *costing_.clock(), {from, until}), span};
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

    bool is_sure(const Cell& cell, ConditionBits met) {
        // With another cost than the time, the route may be too dear for a hierarchy. Behind a shut gate there is none,
        // since the gate stays shut for half as long again as the longest trip takes.
        if (!cell.has_route())
            return is_by_time_ || (!table_.has_dear_steps() && phases_[0].method.has_only_short_paths());
        if (!goes_across_phases_ && cell.duration.count > table_.end_of(0)) return false;
        if (!shutting_.gates.empty() && cell.duration > shutting_.span) return false;
        return met == 0 || (met & in_force_for(cell.duration)) == 0;
    }

    void write(const LaneFrontiers::Batch& batch, std::span<const std::size_t> rows, Written& written) {
        WorkLimit::spend(rows.size() * part_.far.size() / 4);
        for (std::size_t lane = 0; lane < rows.size(); ++lane) {
            for (std::size_t place = 0; place < part_.far.size(); ++place) {
                const Lanes* best = &batch.best[place * table_.width()];
                const Cell cell = table_.cell(best, lane);
                const bool is_final = !is_doubtful_[place] && ((batch.open[place] | batch.doubtful) >> lane & 1) == 0;
                const ConditionBits met = weights_.ends_with_conditions ? best[table_.width() - 1].of[lane] : 0;
                written.longest = std::max(written.longest, cell.duration);
                is_final&& is_sure(cell, met) ? void(part_.cell(rows[lane], place) = cell) : void(++written.unsure);
            }
        }
    }

    PeriodIndexes& indexes_;
    Shutting shutting_;
    const Costing& costing_;
    bool is_by_time_ = cost_is_duration(costing_);
    /// A frontier holds the best way on only if the cost is the time, or has nothing to do with it.
    bool goes_across_phases_ = is_by_time_ || !costing_.depends_on_speed();
    Stepper stepper_;
    const TablePart& part_;
    LaneTable table_;
    CellSweeps& sweeps_;
    SweptWeights weights_;  ///< Of the phase in hand.
    std::deque<PhaseWeights> phases_;
    /// The far places behind a closure with dates, which whoever comes later may find open.
    std::vector<bool> is_doubtful_;
    ConditionBits always_in_force_ = 0;
    std::vector<ConditionBits> in_force_;
};

}  // namespace

void sweep_frontiers(PeriodIndexes& indexes, const Costing& costing, CellSweeps& sweeps, const TablePart& part,
                     WantedValues wanted) {
    if (std::optional<Shutting> shutting = FrontierSweep{indexes, costing, sweeps, part, wanted, {}}.run())
        FrontierSweep{indexes, costing, sweeps, part.unsettled_rows(), wanted, std::move(*shutting)}.run();
}

}  // namespace chemin
