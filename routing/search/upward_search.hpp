#pragma once

#include <bit>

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
    Weight distance(Rank rank) const { return labels_[rank].distance; }
    /// Of a rank that was reached.
    Rank parent(Rank rank) const { return labels_[rank].parent; }

    /// What was reached below the core, by rising rank.
    std::span<const Rank> settled() const { return settled_; }

    /// Where the search enters the core, by rising rank.
    std::span<const Entrance> entrances() const { return entrances_; }

private:
    struct Label {
        Rank parent;
        Weight distance = Hierarchy::kBeyond;
    };

    struct Entry {
        Rank key;
    };

    void clear(std::size_t size);

    void climb_tree(const Hierarchy& hierarchy, Direction direction);
    /// Without a branch: a label is also one number, with the distance in its high half.
    void improve(Rank rank, Label offered) {
        labels_[rank] = std::bit_cast<Label>(
            std::min(std::bit_cast<std::uint64_t>(labels_[rank]), std::bit_cast<std::uint64_t>(offered)));
    }

    IdVector<Rank, Label> labels_;
    MinHeap<Entry> queue_;
    std::vector<Rank> settled_;

    std::vector<Entrance> entrances_;
};

}  // namespace chemin
