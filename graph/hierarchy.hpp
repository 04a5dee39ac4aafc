#pragma once

#include <algorithm>
#include <cassert>

#include "graph/graph.hpp"

namespace chemin {

/// A vertex's position in the contraction order. A hierarchy lists each arc at its end of lower rank.
using Rank = Id<struct RankTag>;
using ShortcutId = Id<struct ShortcutTag>;

/// An arc of a hierarchy: an arc of the graph, or two shortcuts in a row.
struct Shortcut {
    Rank upper;
    Weight weight = 0;
};

/// The two shortcuts that a shortcut unpacks into. For an arc of the graph, `first` is invalid and `second` is the
/// arc's head vertex.
struct Halves {
    ShortcutId first;
    std::uint32_t second = 0;
};

/// Both halves of a shortcut lie in the lists of one rank, mostly not far before it. So they pack as the distance back
/// to the first, and from there to the second. An arc spreads its head over the two words, and makes the first one odd.
template <>
struct WordCodec<Halves> {
    static constexpr unsigned kLowBits = 5;

    static Words<Halves> encode(Halves halves, std::size_t index) {
        if (!halves.first.valid()) return {2 * (halves.second >> kLowBits) + 1, halves.second % (1U << kLowBits)};
        assert(halves.first.value < index && index - halves.first.value < 1U << 31);
        return {2 * (static_cast<std::uint32_t>(index) - halves.first.value), halves.second - halves.first.value};
    }
    static Halves decode(Words<Halves> words, std::size_t index) {
        const std::uint32_t if_arc = 0 - words[0] % 2;
        const std::uint32_t first = static_cast<std::uint32_t>(index) - words[0] / 2;
        return {ShortcutId{first | if_arc}, words[1] + (((words[0] / 2 << kLowBits) & if_arc) | (first & ~if_arc))};
    }
};

/// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): between any two vertices, some shortest
/// path first climbs and then descends.
struct Hierarchy {
    /// The hierarchy's infinity: only smaller distances are exact. Two such values add up without overflow.
    static constexpr Weight kMaxDistance = (Weight{1} << 31) - 1;

    PackedArray<Rank, VertexId> rank_of;
    PackedArray<VertexId, Rank> vertex_of;

    /// Two lists for each rank, both sorted by `upper`: the shortcuts that climb from it, and those that descend to it.
    PackedLists<PairArray<Shortcut>, std::size_t> shortcuts;
    PackedArray<Halves, ShortcutId> halves;

    /// The core is the `core_size` highest ranks. Searches stop there, and look up the rest of the way in
    /// `core_distances`, which holds all pairs row by row.
    std::uint32_t core_size = 0;
    Array<Weight> core_distances;

    /// The elimination tree. Every rank that an upward search from a rank can reach is among its ancestors.
    Array<Rank, Rank> parents;

    std::size_t size() const { return vertex_of.size(); }
    Rank core_start() const { return Rank{size() - core_size}; }

    static std::size_t list_of(Rank rank, Direction direction) {
        return 2 * index_of(rank) + static_cast<std::size_t>(direction);
    }

    /// The shortcuts that a search in `direction` follows upward from `rank`, and their ids.
    [[gnu::always_inline]] PairArray<Shortcut>::Slice upward_shortcuts(Rank rank, Direction direction) const {
        return shortcuts[list_of(rank, direction)];
    }
    IdRange<ShortcutId> upward_ids(Rank rank, Direction direction) const {
        return {shortcuts.first[list_of(rank, direction)], shortcuts.first[list_of(rank, direction) + 1]};
    }
    Shortcut shortcut(ShortcutId id) const { return shortcuts.items[id.value]; }

    /// The shortcut must exist.
    ShortcutId find(Rank lower, Direction direction, Rank upper) const {
        std::size_t first = shortcuts.first[list_of(lower, direction)];
        for (std::size_t count = shortcuts.first[list_of(lower, direction) + 1] - first; count > 1; count -= count / 2)
            first += shortcuts.items[first + count / 2].upper <= upper ? count / 2 : 0;
        assert(shortcuts.items[first].upper == upper);
        return ShortcutId{first};
    }

    /// Both ranks must be in the core.
    const Weight& core_distance(Rank from, Rank to) const {
        const std::size_t start = core_start().value;
        assert(from.value - start < core_size && to.value - start < core_size);
        return core_distances[(from.value - start) * core_size + (to.value - start)];
    }

    static void fields(auto& self, auto visit) {
        visit("rank_of", self.rank_of);
        visit("vertex_of", self.vertex_of);
        visit("shortcuts", self.shortcuts);
        visit("halves", self.halves);
        visit("parents", self.parents);
        visit("core_size", self.core_size);
        visit("core_distances", self.core_distances);
    }
};

}  // namespace chemin
