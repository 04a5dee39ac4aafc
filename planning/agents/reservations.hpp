#pragma once

#include "planning/agents/problem.hpp"

namespace chemin::agents {

/// The cells and moves that a set of paths takes at each step. The paths must not collide.
class Reservations {
public:
    /// One block at one step.
    struct Slot {
        CellSet taken = 0;
        /// The cells that an agent has just left by each side. To have entered by that side is to have swapped.
        std::array<CellSet, 4> left_by{};
    };

    explicit Reservations(const Blocks& blocks) : blocks_{blocks}, slots_(blocks.size(), std::vector<Slot>(1)) {}

    void add(const Path& path) { toggle(path); }
    /// The path must have been added.
    void remove(const Path& path) { toggle(path); }

    const Slot& at(BlockId block, Step step) const {
        const std::vector<Slot>& slots = slots_[block];
        return slots[std::min<std::size_t>(step, slots.size() - 1)];
    }
    /// Whether an agent may go from `from` to `to`, which is the same or a neighbour, to be there at `step`.
    bool allows(VertexId from, VertexId to, Step step) const;
    bool allows(const Path& path) const;
    /// The first step from which `cell` stays free. No path may end there.
    Step free_from(VertexId cell) const;

private:
    void toggle(const Path& path);
    Slot& writable(BlockId block, Step step);

    const Blocks& blocks_;
    /// The last slot of a block has only those who have arrived, and stands for all later steps.
    IdVector<BlockId, std::vector<Slot>> slots_;
};

}  // namespace chemin::agents
