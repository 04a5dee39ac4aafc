#include "routing/table/lane_frontiers.hpp"

#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

void add_seed(LaneFrontiers::Batch& batch, LaneSeed seed, std::span<const std::uint32_t> values) {
    if (values[0] < Hierarchy::kMaxDistance) batch.next_seeds.add(seed, [&](std::size_t i) { return values[i]; });
}

}  // namespace

LaneFrontiers::LaneFrontiers(const CellTree& tree, LaneTable& table, const SweptWeights& weights, CellSweeps& sweeps)
    : tree_{tree}, table_{table}, weights_{weights}, kept_{sweeps.kept}, occupants_(tree.slot_count) {
    for (CellSweep& sweep : sweeps.all) batches_.push_back({sweep});
    for (const Goal& goal : table.goals()) goal_places_.push_back(tree.place_of(*weights.hierarchy, goal.vertex));
}

void LaneFrontiers::start(const TablePart& part, std::span<const std::vector<std::size_t>> batches) {
    Lanes unreached{};
    unreached.of.fill(Hierarchy::kMaxDistance);
    lanes_ = {};
    for (std::size_t i = 0; i < batches.size(); ++i) {
        Batch& batch = batches_[i];
        lanes_[i] = ~LaneSet{0} >> (Lanes::kCount - batches[i].size());
        batch.best.assign(part.far.size() * table_.width(), unreached);
        batch.open.assign(part.far.size(), lanes_[i]);
        batch.doubtful = 0;
        batch.pending_goals.assign(goal_places_.size(), lanes_[i]);
        batch.late_at_goals.resize(goal_places_.size());
        batch.next_seeds.clear(table_.width());
        for_each_lane(lanes_[i], [&](std::uint32_t lane) {
            table_.for_each_start(*part.near[batches[i][lane]], [&](VertexId vertex, const LaneTable::Values& values) {
                add_seed(batch, {tree_.place_of(*weights_.hierarchy, vertex), lane}, values);
            });
        });
    }
}

/// Walks depth first through the components that `marks_of(batch)` marks. `enter(batch, cell, lanes)` returns the lanes
/// that go on into the cell, and then `leave(batch, cell)` follows its children.
void LaneFrontiers::walk(auto marks_of, auto enter, auto leave) {
    planned_ = {};
    std::vector<CellId> roots;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i] == 0) continue;
        std::ranges::copy_if(marks_of(batches_[i].sweep).marked(), std::back_inserter(roots),
                             [&](CellId cell) { return !tree_.parents[cell].valid(); });
    }
    sort_unique(roots);
    for (const CellId root : roots) walk_through(root, lanes_, enter, leave);
}

void LaneFrontiers::walk_through(CellId cell, const LaneSets& above, auto enter, auto leave) {
    LaneSets lanes{};
    LaneSet entered = 0;
    for (std::uint32_t i = 0; i < lanes.size(); ++i) {
        if (above[i] != 0) lanes[i] = enter(i, cell, above[i]);
        entered |= lanes[i] != 0 ? 1U << i : 0;
    }
    if (entered == 0) return;
    for (const CellId child : tree_.children[cell]) walk_through(child, lanes, enter, leave);
    for_each_lane(entered, [&](std::uint32_t i) { leave(i, cell); });
}

const SweepPlan& LaneFrontiers::plan(CellId cell, Direction direction) {
    if (std::exchange(planned_, cell) != cell) plan_cell(tree_, cell, weights_, direction, plan_);
    return plan_;
}

/// Keeps what it finds in all cells, or in the wanted ones.
void LaneFrontiers::climb(bool keeps_all) {
    std::size_t members = 0;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i] == 0) continue;
        batches_[i].sweep.begin(tree_, weights_, lanes_[i], kept_);
        for (const CellId cell : batches_[i].sweep.seeded().marked()) members += tree_.members[cell].size();
    }
    kept_.reset(members * table_.width());
    const auto enter = [&](std::uint32_t i, CellId cell, LaneSet /*above*/) {
        CellSweep& sweep = batches_[i].sweep;
        if (sweep.seeded()[cell] != 0) sweep.open(cell);
        return sweep.seeded()[cell];
    };
    walk(std::mem_fn(&CellSweep::seeded), enter, [&](std::uint32_t i, CellId cell) {
        CellSweep& sweep = batches_[i].sweep;
        sweep.close(cell, plan(cell, weights_.direction), keeps_all || sweep.wanted.marks()[cell] != 0);
    });
}

void LaneFrontiers::want_goals(Batch& batch, bool only_late) const {
    batch.sweep.wanted.clear(tree_, goal_places_.size());
    for (std::uint32_t i = 0; i < goal_places_.size(); ++i) {
        const LaneSet lanes = batch.open[table_.goals()[i].place] & (only_late ? batch.late_at_goals[i] : ~LaneSet{0});
        if (lanes != 0) batch.sweep.wanted.add(tree_, goal_places_[i].cell, lanes, i);
    }
}

bool LaneFrontiers::arrive() {
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i] == 0) continue;
        Batch& batch = batches_[i];
        LaneList<LaneSeed>& seeds = batch.sweep.seeds;
        std::swap(seeds, batch.next_seeds);
        batch.next_seeds.clear(table_.width());
        batch.waiting = 0;
        for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
            if (seeds.values(seed)[weights_.index_of_time] <= weights_.limit) continue;
            add_seed(batch, seeds[seed], seeds.values(seed));
            batch.waiting |= 1U << seeds[seed].lane;
        }
        want_goals(batch, false);
    }
    climb(false);
    const auto wanted = [](const CellSweep& sweep) -> const CellMarks& { return sweep.wanted.marks(); };
    const auto enter = [&](std::uint32_t i, CellId cell, LaneSet /*above*/) {
        const LaneSet lanes = wanted(batches_[i].sweep)[cell];
        if (lanes != 0) arrive_in(batches_[i], cell);
        return lanes;
    };
    walk(wanted, enter, [](std::uint32_t, CellId) {});

    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (std::exchange(lanes_[i], 0) == 0) continue;
        Batch& batch = batches_[i];
        for (std::size_t place = 0; place < batch.open.size(); ++place) {
            if (batch.open[place] == 0) continue;
            LaneSet late = batch.waiting;
            for (const LaneTable::FarGoal& goal : table_.goals_of(place))
                late |= batch.late_at_goals[table_.index_of(goal)];
            // Where the cost is the time, nobody who comes later can do better.
            if (weights_.index_of_time == 0) late &= ~lanes_within(batch.best[place * table_.width()], weights_.limit);
            batch.open[place] &= late;
            lanes_[i] |= batch.open[place];
        }
    }
    return lanes_ != LaneSets{};
}

void LaneFrontiers::arrive_in(Batch& batch, CellId cell) {
    CellSweep& sweep = batch.sweep;
    sweep.descend_into(cell, plan(cell, opposite(weights_.direction)));
    sweep.wanted.for_each_in(cell, [&](std::uint32_t index) {
        const LaneTable::FarGoal& goal = table_.goals()[index];
        const std::uint32_t slot = goal_places_[index].slot;
        sweep.find_sides(slot, slot + 1);
        LaneSet& pending = batch.pending_goals[index];
        table_.arrive(goal, sweep.label(slot), batch.open[goal.place] & pending & sweep.sides(slot).early,
                      &batch.best[goal.place * table_.width()]);
        pending &= ~sweep.sides(slot).early | batch.waiting;
        batch.late_at_goals[index] = pending & sweep.sides(slot).late;
    });
}

// A climb from a whole frontier keeps many labels, so only a few such batches go together.
void LaneFrontiers::cross() {
    constexpr std::size_t kMostSeeds = 40'000;
    const LaneSets all = std::exchange(lanes_, {});
    for (std::size_t i = 0, seeds = 0; i < all.size(); ++i) {
        lanes_[i] = all[i];
        seeds += all[i] != 0 ? batches_[i].sweep.seeds.size() : 0;
        if (seeds < kMostSeeds && i + 1 < all.size()) continue;
        cross_together();
        lanes_ = {};
        seeds = 0;
    }
    lanes_ = all;
}

void LaneFrontiers::cross_together() {
    constexpr std::size_t kCrossingsAtOnce = 2048;
    for (std::size_t i = 0; i < lanes_.size(); ++i) {
        if (lanes_[i] != 0) want_goals(batches_[i], true);
    }
    climb(true);
    crossings_.clear(table_.width());
    const auto enter = [&](std::uint32_t i, CellId cell, LaneSet above) {
        const LaneSet lanes = lanes_with_frontier(batches_[i].sweep, cell, above);
        if (lanes != 0) list_crossings(i, cell, lanes);
        if (crossings_.size() >= kCrossingsAtOnce) drive_crossings();
        return lanes;
    };
    walk(std::mem_fn(&CellSweep::seeded), enter, [](std::uint32_t, CellId) {});
    drive_crossings();
}

// A cell matters only to the lanes that enter it in time, and that may leave it or reach a goal in it too late.
LaneSet LaneFrontiers::lanes_with_frontier(const CellSweep& sweep, CellId cell, LaneSet lanes) const {
    LaneSet entering = sweep.seeded()[cell];
    for (const Rank entrance : tree_.exits[opposite(weights_.direction)][cell])
        entering |= sweep.sides(tree_.slot_of[entrance]).early;
    if ((entering & lanes) == 0) return 0;
    LaneSet leaving = sweep.wanted.marks()[cell];
    for (const Rank exit : tree_.exits[weights_.direction][cell]) leaving |= sweep.sides(tree_.slot_of[exit]).late;
    return lanes & entering & leaving;
}

void LaneFrontiers::list_crossings(std::uint32_t batch, CellId cell, LaneSet lanes) {
    CellSweep& sweep = batches_[batch].sweep;
    sweep.descend_into(cell, plan(cell, opposite(weights_.direction)));
    sweep.find_sides(tree_.first_slots[cell], tree_.end_slot(cell));
    if (Occupant* occupant = &occupants_[tree_.first_slots[cell]]; occupant->cell != cell) {
        for (const CellTree::Member member : tree_.members[cell]) *occupant++ = {member.vertex, cell};
    }
    const bool is_forward = weights_.direction == Direction::forward;
    for (const CellTree::SlotArc arc : tree_.arcs[cell]) {
        const std::uint32_t from = is_forward ? arc.tail : arc.head;
        const std::uint32_t to = is_forward ? arc.head : arc.tail;
        for_each_lane(lanes & sweep.sides(from).early & sweep.sides(to).late, [&](std::uint32_t lane) {
            const auto [vertex, its_cell] = occupants_[to];
            crossings_.add({occupants_[from].vertex, {vertex, arc.cost}, {{its_cell, to}, lane}, batch},
                           [&](std::size_t i) { return sweep.label(from)[i].of[lane]; });
        });
    }
}

void LaneFrontiers::drive_crossings() {
    constexpr std::size_t kAhead = 16;
    const Stepper& stepper = table_.stepper();
    const bool is_forward = stepper.is_forward();
    const auto driven = [&](std::size_t i) { return is_forward ? crossings_[i].from : crossings_[i].arc.other; };
    // Forward, the arcs from one vertex share the drive to its end.
    struct Drive {
        std::pair<VertexId, std::uint32_t> vertex_and_batch;
        LaneTable::Values values;
    };
    std::array<Drive, Lanes::kCount> last_drives{};
    for (std::size_t i = 0; i < crossings_.size(); ++i) {
        WorkLimit::spend();
        if (i + kAhead < crossings_.size()) prefetch_drive(stepper.costing().network(), driven(i + kAhead));
        const Crossing& crossing = crossings_[i];
        Drive& drive = last_drives[crossing.seed.lane];
        const std::pair key{crossing.from, crossing.batch};
        if (std::exchange(drive.vertex_and_batch, key) != key || !is_forward) {
            std::ranges::copy(crossings_.values(i), drive.values.begin());
            drive.values = table_.extend(drive.values, [&](const auto& tally) {
                return is_forward ? stepper.leave({crossing.from, {}}, tally)
                                  : stepper.step(crossing.from, crossing.arc, tally);
            });
        }
        Batch& batch = batches_[crossing.batch];
        if (drive.values[0] < Hierarchy::kMaxDistance) {
            add_seed(batch, crossing.seed,
                     is_forward ? table_.plus(drive.values, table_.amounts_of(crossing.arc)) : drive.values);
        } else if (stepper.may_open_later(driven(i))) {
            batch.doubtful |= 1U << crossing.seed.lane;
        }
    }
    crossings_.clear(table_.width());
}

}  // namespace chemin
