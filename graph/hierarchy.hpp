#pragma once

#include <algorithm>

#include "graph/graph.hpp"

namespace chemin {

/// A vertex, numbered so that every arc of a hierarchy is listed by its lower end.
using Rank = Id<struct RankTag>;
using ShortcutId = Id<struct ShortcutTag>;

/// An arc of a hierarchy: an arc of the graph, or two shortcuts in a row.
struct Shortcut {
    Rank upper;
    Weight weight = 0;
};

/// The two shortcuts that make one up. For an arc of the graph, `first` names nothing and `second` holds its head.
struct Halves {
    ShortcutId first;
    std::uint32_t second = 0;
};

/// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): between any two vertices, some shortest
/// path first climbs and then descends.
struct Hierarchy {
    /// The hierarchy knows the distances below this. Two of them add up without overflow.
    static constexpr Weight kBeyond = (Weight{1} << 31) - 1;

    Array<Rank, VertexId> rank_of;
    Array<VertexId, Rank> vertex_of;

    /// Two lists for each rank: the shortcuts that climb from it, and those that descend to it. Each is sorted.
    Lists<Shortcut, std::size_t> shortcuts;
    Array<Halves, ShortcutId> halves;

    /// The distances among the `core_size` highest ranks, row by row. Searches stop there, and look the rest up.
    std::uint32_t core_size = 0;
    Array<Weight> core_distances;

    /// The elimination tree: all that lies above a rank is among its ancestors.
    Array<Rank, Rank> parents;
    std::size_t size() const { return vertex_of.size(); }
    Rank core_start() const { return Rank{size() - core_size}; }

    /// What a search in `direction` follows upward.
    std::span<const Shortcut> above(Rank rank, Direction direction) const {
        return shortcuts[2 * index_of(rank) + static_cast<std::size_t>(direction)];
    }

    ShortcutId id_of(const Shortcut& shortcut) const { return ShortcutId{&shortcut - shortcuts.items.begin()}; }

    /// The shortcut must exist.
    ShortcutId find(Rank lower, Direction direction, Rank upper) const {
        return id_of(*std::ranges::lower_bound(above(lower, direction), upper, {}, &Shortcut::upper));
    }
    const Weight& core_distance(Rank from, Rank to) const {
        const std::size_t start = core_start().value;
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
