#pragma once

#include "graph/hierarchy.hpp"

namespace chemin {

/// The shortcuts of consecutive ranks. Their ids count from 0, so their halves must lie in the same part.
struct HierarchyPart {
    Rank first;
    PackedLists<PairArray<Shortcut>, std::size_t> shortcuts;
    PackedArray<Halves, ShortcutId> halves;

    IdRange<Rank> ranks() const { return {first.value, last().value}; }
    /// One past the last.
    Rank last() const { return Rank{first.value + shortcuts.size() / 2}; }

    ShortcutId first_id(Rank rank, Direction direction) const {
        return ShortcutId{shortcuts.first[list_of(rank, direction)]};
    }
    PairArray<Shortcut>::Slice upward_shortcuts(Rank rank, Direction direction) const {
        return shortcuts[list_of(rank, direction)];
    }

private:
    std::size_t list_of(Rank rank, Direction direction) const {
        return Hierarchy::list_of(Rank{rank.value - first.value}, direction);
    }
};

}  // namespace chemin
