#include "routing/table/lane_search.hpp"

#include "routing/table/lane_kernel.hpp"
#include "support/work_limit.hpp"

namespace chemin {

LaneSearch::LaneSearch(const Costing& costing, LaneMemory& memory, const TablePart& part, WantedValues wanted)
    : stepper_{costing, Direction::forward},
      graph_{costing.graph()},
      part_{part},
      table_{stepper_, part, wanted, false},
      exits_{memory},
      nodes_(graph_.vertex_count()),
      blocks_((graph_.vertex_count() >> kBlockBits) + 1) {}

std::size_t LaneSearch::run() {
    for (const std::vector<std::size_t>& batch : nearby_batches(part_.near)) search(batch);
    return visits_;
}

void LaneSearch::search(std::span<const std::size_t> batch) {
    // Where a road closes in front of a lane, the labels behind it hold each other up and rise without end. Such a
    // batch is given up, as is one that needs too much memory.
    constexpr std::size_t kMostVisitsOfEach = 8 * Lanes::kCount;
    constexpr std::size_t kMostBytes = 512 << 20;
    exits_.reset(graph_.vertex_count(), table_.width());
    for (const auto& [vertex, seed] : seeds_) nodes_[VertexId{vertex}].kind = Kind::unknown;
    seeds_.clear();
    may_overflow_ = {};
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        table_.for_each_start(*part_.near[batch[lane]], [&](VertexId vertex, const LaneTable::Values& values) {
            seeds_.emplace(vertex.value, std::pair{lane, values});
            nodes_[vertex].kind = Kind::unknown;
            if (values[0] < Hierarchy::kMaxDistance) push(vertex, values[0]);
        });
    }
    const std::size_t first_visit = visits_;
    std::size_t place = 0;
    // The search stops now and then, to see whether it has gone far enough.
    const Cost step = std::max<Cost>(costing().weigh({.length{5000}, .duration{5000}, .fuel{5000}}), 1);
    while (place < part_.far.size()) {
        const auto key = static_cast<Weight>(
            blocks_by_key_.empty() ? Hierarchy::kMaxDistance
                                   : std::min<Cost>(blocks_by_key_.top().key + step, Hierarchy::kMaxDistance));
        const std::size_t before = visits_;
        most_visits_ = first_visit + kMostVisitsOfEach * (exits_.size() + 10'000);
        relax_lanes(*this, key);
        WorkLimit::spend((visits_ - before) / 4);
        if (visits_ >= most_visits_ || exits_.size() * table_.width() * sizeof(Lanes) > kMostBytes) break;
        while (place < part_.far.size() && finish(batch, place, key)) ++place;
    }
    while (!blocks_by_key_.empty()) empty(blocks_[blocks_by_key_.pop().index]);
}

bool LaneSearch::next_block(Weight key) {
    if (current_ != nullptr) empty(*std::exchange(current_, nullptr));
    while (!blocks_by_key_.empty() && blocks_by_key_.top().key < key && visits_ < most_visits_) {
        const auto [own_key, index] = blocks_by_key_.pop();
        if (blocks_[index].key != own_key) continue;
        current_ = &blocks_[index];
        next_ = 0;
        return true;
    }
    return false;
}

void LaneSearch::empty(Block& block) {
    for (const VertexId vertex : block.queue) nodes_[vertex].is_queued = false;
    block.queue.clear();
    block.key = Hierarchy::kMaxDistance;
}

bool LaneSearch::finish(std::span<const std::size_t> batch, std::size_t place, Weight key) {
    std::array<Lanes, std::tuple_size_v<LaneTable::Values>> best{};
    best[0].of.fill(Hierarchy::kMaxDistance);
    for (const LaneTable::FarGoal& goal : table_.goals_of(place)) {
        std::array<Lanes, std::tuple_size_v<LaneTable::Values>> entry;
        enter_lanes(*this, goal.vertex, entry.data());
        table_.arrive(goal, entry.data(), lanes_within(entry[0], Hierarchy::kMaxDistance - 1), best.data());
    }
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        if (!part_.cell(batch[lane], place).is_settled() && best[0].of[lane] > key) return false;
    }
    const auto is_too_dear = [&](std::size_t lane) {
        // A cost this high may have gone on past 32 bits.
        for (std::uint32_t slot = 0; slot < exits_.size(); ++slot) {
            const Weight cost = exits_.at(slot)->of[lane];
            if (cost >= Hierarchy::kMaxDistance / 2 && cost < Hierarchy::kMaxDistance) return true;
        }
        return table_.has_dear_steps();
    };
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
        Cell& cell = part_.cell(batch[lane], place);
        if (cell.is_settled()) continue;
        const Cell found = table_.cell(best.data(), lane);
        if (!found.has_route() && !may_overflow_[lane]) may_overflow_[lane] = is_too_dear(lane);
        if (found.has_route() || !*may_overflow_[lane]) cell = found;
    }
    return true;
}

bool LaneSearch::enter_slowly(VertexId vertex, Lanes* entry) {
    const LiveRoads& roads = costing().roads();
    Kind& kind = nodes_[vertex].kind;
    if (kind == Kind::unknown) {
        kind = conditions_on(roads, vertex) != 0 ? Kind::conditional
               : seeds_.contains(vertex.value)   ? Kind::seeded
                                                 : Kind::regular;
    }
    if (kind == Kind::regular) return false;
    // A vertex that is closed at the moment gets no label, so that a later one may still pass it.
    const auto offer = [&](std::size_t lane, const LaneTable::Values& values) {
        if (values[0] < entry->of[lane] &&
            is_open_at(roads, *costing().clock(), vertex, table_.time_after(values[table_.index_of_time()])))
            table_.improve(entry, lane, values);
    };
    for (auto [seed, last] = seeds_.equal_range(vertex.value); seed != last; ++seed)
        offer(seed->second.first, seed->second.second);
    if (kind == Kind::seeded) return false;
    for (const Arc arc : graph_.in[vertex]) {
        const std::uint32_t slot = exits_.slot_of(arc.other.value);
        for (std::size_t lane = 0; lane < Lanes::kCount && slot != LaneMemory::kNoSlot; ++lane) {
            if (exits_.at(slot)->of[lane] < entry->of[lane])
                offer(lane, table_.extend(table_.values_in(exits_.at(slot), lane),
                                          [&](const auto& moment) { return stepper_.turn(arc, moment); }));
        }
    }
    return true;
}

const std::uint32_t* LaneSearch::find_passing(VertexId vertex, std::size_t phase) {
    constexpr std::size_t kMostPhases = 8;
    if (nodes_[vertex].kind == Kind::conditional || phase >= kMostPhases) return nullptr;
    while (passing_.size() <= phase) passing_.emplace_back(graph_.vertex_count() * table_.width(), kUnknown);
    const LaneTable::Values amounts = table_.amounts_in(phase, [&](const auto& tally) {
        return stepper_.leave({vertex, {}}, tally);
    });
    std::uint32_t* kept = &passing_[phase][index_of(vertex) * table_.width()];
    std::copy_n(amounts.begin(), table_.width(), kept);
    return kept;
}

void LaneSearch::pass_one_by_one(VertexId vertex, const Lanes* entry, LaneSet lanes, Lanes* exit) {
    const Stepper past_gate{costing(), Direction::forward, Stepper::Gates::ignore};
    for_each_lane(lanes, [&](std::size_t lane) {
        table_.improve(exit, lane, table_.extend(table_.values_in(entry, lane), [&](const auto& tally) {
            return past_gate.leave({vertex, {}}, tally);
        }));
    });
}

}  // namespace chemin
