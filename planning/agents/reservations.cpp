#include "planning/agents/reservations.hpp"

namespace chemin::agents {

bool Reservations::allows(VertexId from, VertexId to, Step step) const {
    const Blocks::Cell& cell = blocks_[to];
    const Slot& slot = at(cell.block, step);
    return ((slot.taken | (from == to ? 0 : slot.left_by[cell.side_of(from)])) & cell.set()) == 0;
}

bool Reservations::allows(const Path& path) const {
    for (Step step = 1; step <= arrival_of(path); ++step) {
        if (!allows(path[step - 1], path[step], step)) return false;
    }
    return free_from(path.back()) <= arrival_of(path);
}

Step Reservations::free_from(VertexId cell) const {
    const std::vector<Slot>& slots = slots_[blocks_[cell].block];
    const CellSet set = blocks_[cell].set();
    std::size_t step = slots.size();
    while (step > 0 && (slots[step - 1].taken & set) == 0) --step;
    return static_cast<Step>(step);
}

void Reservations::toggle(const Path& path) {
    for (Step step = 0; step < arrival_of(path); ++step) {
        const Blocks::Cell& cell = blocks_[path[step]];
        Slot* const next = &writable(cell.block, step + 1);
        next[-1].taken ^= cell.set();
        next->left_by[cell.side_of(path[step + 1])] ^= path[step + 1] == path[step] ? 0 : cell.set();
    }
    const Blocks::Cell& goal = blocks_[path.back()];
    Slot* const first = &writable(goal.block, arrival_of(path));
    for (Slot& slot : std::span{first, &slots_[goal.block].back() + 1}) slot.taken ^= goal.set();
}

inline Reservations::Slot& Reservations::writable(BlockId block, Step step) {
    std::vector<Slot>& slots = slots_[block];
    if (slots.size() < static_cast<std::size_t>(step) + 2) slots.resize(step + 2, Slot{slots.back()});
    return slots[step];
}

}  // namespace chemin::agents
