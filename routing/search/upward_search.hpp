#pragma once

#include <cassert>

#include "graph/hierarchy.hpp"
#include "routing/search/endpoints.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// One half of a hierarchy query: finds all ranks that the seeds reach by climbing, up to where they enter the core.
///
/// All of those are ancestors of a seed in the elimination tree, so they are settled in order of rank, not of distance.
class UpwardSearch {
public:
    /// A rank at which the search enters the core.
    struct Entrance {
        Rank rank;
        Weight distance;
    };

    /// No seed may have a negative cost. Those that cost `Hierarchy::kMaxDistance` or more are ignored.
    void run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds);

    /// `Hierarchy::kMaxDistance` if not reached.
    Weight distance(Rank rank) const { return static_cast<Weight>(labels_[rank] >> 32); }
    /// The rank from which `rank` was reached, or none for a seed. `rank` must have been reached.
    Rank parent(Rank rank) const {
        assert(distance(rank) < Hierarchy::kMaxDistance);
        return Rank{static_cast<std::uint32_t>(labels_[rank])};
    }

    /// What was reached below the core, by rising rank.
    std::span<const Rank> settled() const { return settled_; }

    /// Where the search enters the core, by rising rank.
    std::span<const Entrance> entrances() const { return entrances_; }

private:
    /// A distance in the high 32 bits and a parent in the low 32, so that one branchless minimum keeps both.
    using Label = std::uint64_t;
    static constexpr Label kUnreached = Label{Hierarchy::kMaxDistance} << 32;

    struct Entry {
        Rank key;
    };

    void clear(std::size_t size);

    void list_ancestors(const Hierarchy& hierarchy);
    void settle_ancestors(const Hierarchy& hierarchy, Direction direction);

    void improve(Rank rank, Weight offered, Rank from) {
        labels_[rank] = std::min(labels_[rank], Label{offered} << 32 | from.value);
    }

    IdVector<Rank, Label> labels_;
    MinHeap<Entry> queue_;
    std::vector<Rank> ancestors_;                         ///< The seeds and their ancestors, by rising rank.
    std::vector<std::array<const std::byte*, 2>> lists_;  ///< Where the shortcuts of each start and end.
    std::vector<Rank> settled_;
    std::vector<Entrance> entrances_;
};

}  // namespace chemin
