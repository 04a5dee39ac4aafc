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

/// A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): between any two vertices, some shortest
/// path first climbs and then descends.
struct Hierarchy {
    /// The hierarchy's infinity: only smaller distances are exact. Two such values add up without overflow.
    static constexpr Weight kMaxDistance = (Weight{1} << 31) - 1;

    Array<Rank, VertexId> rank_of;
    Array<VertexId, Rank> vertex_of;

    /// Two lists for each rank, both sorted by `upper`: the shortcuts that climb from it, and those that descend to it.
    Lists<Shortcut, std::size_t> shortcuts;
    Array<Halves, ShortcutId> halves;

    /// The core is the `core_size` highest ranks. Searches stop there, and look up the rest of the way in
    /// `core_distances`, which holds all pairs row by row.
    std::uint32_t core_size = 0;
    Array<Weight> core_distances;

    /// The elimination tree. Every rank that an upward search from a rank can reach is among its ancestors.
    Array<Rank, Rank> parents;
    std::size_t size() const { return vertex_of.size(); }
    Rank core_start() const { return Rank{size() - core_size}; }

    /// The shortcuts that a search in `direction` follows upward from `rank`.
    std::span<const Shortcut> upward_shortcuts(Rank rank, Direction direction) const {
        return shortcuts[2 * index_of(rank) + static_cast<std::size_t>(direction)];
    }

    /// `shortcut` must be a reference into `shortcuts`, not a copy.
    ShortcutId id_of(const Shortcut& shortcut) const {
        assert(&shortcut >= shortcuts.items.begin() && &shortcut < shortcuts.items.end());
        return ShortcutId{&shortcut - shortcuts.items.begin()};
    }

    /// The shortcut must exist.
    ShortcutId find(Rank lower, Direction direction, Rank upper) const {
        const std::span<const Shortcut> candidates = upward_shortcuts(lower, direction);
        const auto found = std::ranges::lower_bound(candidates, upper, {}, &Shortcut::upper);
        assert(found != candidates.end() && found->upper == upper);
        return id_of(*found);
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
