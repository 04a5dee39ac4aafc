#pragma once

#include <span>

#include "planning/agents/blocks.hpp"
#include "planning/grid_task.hpp"

namespace chemin::agents {

using Step = std::int32_t;

/// How far all cells are from one goal, in little more than a bit for each.
///
/// Each step changes a cell's colour, so it leads either one nearer to the goal or one farther. Distances modulo 4 tell
/// which, and the colour is their lower bit. So only the upper one is kept.
struct GoalDistances {
    /// Longer distances count as this, and so does that of a cell from which no way leads to the goal.
    static constexpr Step kFar = 65'535;

    Step from_start = kFar;
    IdVector<BlockId, std::uint16_t> from_blocks{};  ///< The least distance from any cell of each.
    IdVector<BlockId, CellSet> upper_bits{};         ///< Of the distance plus the goal's colour.

    /// What a step adds to the distance: -1, 1, or 0 for waiting. The two cells must be the same or neighbours.
    Step change(const Blocks::Cell& from, const Blocks::Cell& to) const {
        const auto upper_bit = [&](const Blocks::Cell& cell) { return (upper_bits[cell.block] >> cell.index) % 2; };
        const auto is_nearer = static_cast<Step>(upper_bit(from) ^ upper_bit(to) ^ from.colour());
        return from.colour() == to.colour() ? 0 : 1 - 2 * is_nearer;
    }
};

/// For each task. It searches for several at once, which is quickest if their goals lie close together.
std::vector<GoalDistances> find_goal_distances(const Blocks& blocks, std::span<const GridTask> tasks);

}  // namespace chemin::agents
