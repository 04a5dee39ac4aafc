#pragma once

#include "graph/hierarchy.hpp"
#include "routing/search/endpoints.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// One half of a hierarchy query: all that the seeds reach upward, as far as the first ranks of the core.
///
/// All of that lies on the way up the elimination tree, so ranks are settled in turn and not by distance.
class UpwardSearch {
public:
    struct Entrance {
        Rank rank;
        Weight distance;
    };

    void run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds);

    /// `Hierarchy::kBeyond` if not reached.
    Weight distance(Rank rank) const { return static_cast<Weight>(labels_[rank] >> 32); }
    /// Of a rank that was reached.
    Rank parent(Rank rank) const { return Rank{static_cast<std::uint32_t>(labels_[rank])}; }

    /// What was reached below the core, by rising rank.
    std::span<const Rank> settled() const { return settled_; }

    /// Where the search enters the core, by rising rank.
    std::span<const Entrance> entrances() const { return entrances_; }

private:
    /// A distance in the high half and a parent in the low one. So one minimum keeps both, without a branch.
    using Label = std::uint64_t;
    static constexpr Label kUnreached = Label{Hierarchy::kBeyond} << 32;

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
    std::vector<Rank> ancestors_;  ///< Of the seeds, by rising rank.
    std::vector<Rank> settled_;
    std::vector<Entrance> entrances_;
};

}  // namespace chemin
