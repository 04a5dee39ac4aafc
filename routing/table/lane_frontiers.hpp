#pragma once

#include "routing/table/cell_sweep.hpp"
#include "routing/table/lane_table.hpp"

namespace chemin {

/// The searches of `FrontierSearch` for some batches of near places, with a place in each lane. In each phase they
/// sweep its hierarchy down to the goals, and then to the frontiers of the lanes that have goals left.
class LaneFrontiers {
public:
    /// What is known of one batch.
    struct Batch {
        CellSweep& sweep;
        std::vector<Lanes> best{};    ///< The label of each far place.
        std::vector<LaneSet> open{};  ///< For each far place, the lanes that may yet find a better way there.
        /// The lanes that meet a closure with dates, which whoever comes later may find open.
        LaneSet doubtful = 0;

        LaneSet waiting = 0;                   ///< The lanes with a seed beyond the phase, as on a long ferry.
        std::vector<LaneSet> pending_goals{};  ///< The lanes in which no phase has had the best way to each.
        std::vector<LaneSet> late_at_goals{};
        LaneList<LaneSeed> next_seeds{};
    };

    /// The arguments must outlive it. `weights` are those of the phase in hand.
    LaneFrontiers(const CellTree& tree, LaneTable& table, const SweptWeights& weights, CellSweeps& sweeps);

    /// Wider labels take more memory and more computing, which sharing a walk does not save.
    std::size_t most_batches() const { return std::max<std::size_t>(batches_.size() / table_.width(), 1); }
    const Batch& batch(std::size_t index) const { return batches_[index]; }

    void start(const TablePart& part, std::span<const std::vector<std::size_t>> batches);
    /// Finishes the goals that are reached within the phase. False if no others are left.
    bool arrive();
    /// After that, seeds the next phase.
    void cross();

private:
    using LaneSets = std::array<LaneSet, CellSweeps::kCount>;  ///< One for each batch.

    struct Occupant {
        VertexId vertex;
        CellId cell;
    };

    /// An arc that a lane starts on in time, and leaves too late.
    struct Crossing {
        VertexId from;
        Arc arc;
        LaneSeed seed;
        std::uint32_t batch;
    };

    void walk(auto marks_of, auto enter, auto leave);
    void walk_through(CellId cell, const LaneSets& above, auto enter, auto leave);
    const SweepPlan& plan(CellId cell, Direction direction);
    void climb(bool keeps_all);
    void cross_together();
    void want_goals(Batch& batch, bool only_late) const;
    void arrive_in(Batch& batch, CellId cell);
    LaneSet lanes_with_frontier(const CellSweep& sweep, CellId cell, LaneSet lanes) const;
    void list_crossings(std::uint32_t batch, CellId cell, LaneSet lanes);
    void drive_crossings();

    const CellTree& tree_;
    LaneTable& table_;
    const SweptWeights& weights_;
    KeptLabels& kept_;
    std::vector<Batch> batches_;
    LaneSets lanes_{};  ///< Those with goals left.
    std::vector<CellTree::Place> goal_places_;
    std::vector<Occupant> occupants_;  ///< Of each slot.
    LaneList<Crossing> crossings_;
    SweepPlan plan_;
    CellId planned_;  ///< The cell of the plan, which all batches use in turn.
};

}  // namespace chemin
