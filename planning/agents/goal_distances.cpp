#include "planning/agents/goal_distances.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "planning/agents/goal_distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace chemin::agents::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<CellSet, 8>;
using Vec = hn::Vec<Tag>;

/// Breadth-first searches from several goals, one in each lane. A step advances the 64 cells of a block in all of them.
class Waves {
public:
    explicit Waves(const Blocks& blocks)
        : blocks_{blocks}, states_(blocks.size()), touched_(blocks.size() + 1), front_(blocks.size()) {}

    /// A vector must have a lane for each task.
    void run(std::span<const GridTask> tasks, std::span<GoalDistances> found) {
        for (const BlockId block : states_.ids()) {
            states_[block] = {};
            states_[block].unseen.fill(blocks_[block].open);
            states_[block].first_step.fill(kNever);
        }
        for (Step step = 0; step < 2 || touched_count_ > 0; ++step) {
            for (std::size_t lane = 0; lane < tasks.size(); ++lane) {
                // A search starts at the step of its goal's colour, so that all lanes agree on the upper bit.
                const Blocks::Cell& goal = blocks_[tasks[lane].goal];
                const Step distance = step - static_cast<Step>(goal.colour());
                if (distance == 0) offer(goal.block, only_in(lane, goal.set()), touched_count_);
                const Blocks::Cell& start = blocks_[tasks[lane].start];
                if ((states_[start.block].offered[lane] & start.set()) != 0)
                    found[lane].from_start = std::min(distance, GoalDistances::kFar);
            }
            advance(step);
        }
        for (std::size_t lane = 0; lane < tasks.size(); ++lane)
            read(lane, blocks_[tasks[lane].goal].colour(), found[lane]);
    }

private:
    static constexpr CellSet kNever = std::numeric_limits<Step>::max();
    using Lanes = std::array<CellSet, hn::MaxLanes(Tag{})>;

    struct alignas(sizeof(Lanes)) State {
        Lanes unseen{};
        Lanes offered{};  ///< The cells that the next step reaches.
        Lanes upper_bits{};
        Lanes first_step{};
    };
    struct Reached {
        Lanes cells{};
        BlockId block;
    };

    HWY_INLINE static Vec load(const Lanes& lanes) { return hn::LoadU(Tag{}, lanes.data()); }
    HWY_INLINE static void store(Vec values, Lanes& lanes) { hn::StoreU(values, Tag{}, lanes.data()); }
    HWY_INLINE static Vec all(CellSet cells) { return hn::Set(Tag{}, cells); }
    HWY_INLINE static bool is_empty(Vec cells) { return hn::AllTrue(Tag{}, hn::Eq(cells, all(0))); }
    HWY_INLINE static Vec only_in(std::size_t lane, CellSet cells) {
        return hn::IfThenElseZero(hn::Eq(hn::Iota(Tag{}, 0), all(lane)), all(cells));
    }
    HWY_INLINE static Vec shifted(Vec cells, int bits) {
        return bits < 0 ? hn::ShiftRightSame(cells, -bits) : hn::ShiftLeftSame(cells, bits);
    }

    /// A branch here could not be predicted. So the block is always listed, and counts only if the end moves on.
    HWY_INLINE void offer(BlockId block, Vec cells, std::size_t& count) {
        State& state = states_[block];
        const Vec before = load(state.offered);
        const Vec fresh = hn::And(cells, load(state.unseen));
        touched_[count] = block;
        count += std::size_t{!is_empty(fresh)} & std::size_t{is_empty(before)};
        store(hn::Or(before, fresh), state.offered);
    }

    void advance(Step step) {
        const std::span front{front_.data(), touched_count_};
        for (std::size_t i = 0; i < front.size(); ++i) {
            State& state = states_[touched_[i]];
            const Vec cells = load(state.offered);
            front[i] = {state.offered, touched_[i]};
            store(all(0), state.offered);
            store(hn::AndNot(cells, load(state.unseen)), state.unseen);
            if (step / 2 % 2 != 0) store(hn::Or(cells, load(state.upper_bits)), state.upper_bits);
            const auto is_first = hn::AndNot(hn::Eq(cells, all(0)), hn::Eq(load(state.first_step), all(kNever)));
            store(hn::IfThenElse(is_first, all(step), load(state.first_step)), state.first_step);
        }
        std::size_t count = 0;
        for (const Reached& reached : front) {
            const Vec cells = load(reached.cells);
            const std::array<BlockId, 4> beside = blocks_[reached.block].beside;
            Vec within = all(0);
#pragma GCC unroll 4
            for (const Side side : kSides) {
                within = hn::Or(within, shifted(hn::And(cells, all(~kBorders[side])), kShiftWithin[side]));
                offer(beside[side], shifted(hn::And(cells, all(kBorders[side])), kShiftAcross[side]), count);
            }
            offer(reached.block, within, count);
        }
        touched_count_ = count;
    }

    void read(std::size_t lane, unsigned colour, GoalDistances& found) const {
        found.upper_bits.resize(states_.size());
        found.from_blocks.resize(states_.size());
        for (const BlockId block : states_.ids()) {
            found.upper_bits[block] = states_[block].upper_bits[lane];
            found.from_blocks[block] = static_cast<std::uint16_t>(
                std::min<CellSet>(states_[block].first_step[lane] - colour, GoalDistances::kFar));
        }
    }

    const Blocks& blocks_;
    IdVector<BlockId, State> states_;
    std::vector<BlockId> touched_;
    std::size_t touched_count_ = 0;
    std::vector<Reached> front_;
};

void spread_waves(const Blocks& blocks, std::span<const GridTask> tasks, std::span<GoalDistances> found) {
    Waves waves{blocks};
    for (std::size_t first = 0; first < tasks.size(); first += hn::Lanes(Tag{}))
        waves.run(tasks.subspan(first, std::min(hn::Lanes(Tag{}), tasks.size() - first)), found.subspan(first));
}

}  // namespace chemin::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace chemin::agents {

HWY_EXPORT(spread_waves);

std::vector<GoalDistances> find_goal_distances(const Blocks& blocks, std::span<const GridTask> tasks) {
    std::vector<GoalDistances> found(tasks.size());
    HWY_DYNAMIC_DISPATCH(spread_waves)(blocks, tasks, found);
    return found;
}

}  // namespace chemin::agents
#endif
