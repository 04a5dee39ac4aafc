#include "routing/search/upward_search.hpp"

#include <cassert>

namespace chemin {

void UpwardSearch::run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds) {
    clear(hierarchy.size());
    for (const Seed& seed : seeds) {
        assert(seed.cost >= 0);
        if (seed.cost >= Hierarchy::kMaxDistance) continue;
        const Rank rank = hierarchy.rank_of[seed.vertex];
        if (distance(rank) == Hierarchy::kMaxDistance) queue_.push({rank});
        improve(rank, static_cast<Weight>(seed.cost), Rank{});
    }
    list_ancestors(hierarchy);
    settle_ancestors(hierarchy, direction);
}

// Merges the paths from the seeds to the root of the elimination tree. The queue holds the next rank of each path, and
// soon shrinks to one entry as the paths join.
void UpwardSearch::list_ancestors(const Hierarchy& hierarchy) {
    ancestors_.clear();
    while (!queue_.empty()) {
        Rank rank = queue_.pop().key;
        const Rank next = queue_.empty() ? Rank{} : queue_.top().key;
        for (; rank < next; rank = hierarchy.parents[rank]) {
            hierarchy.shortcuts.first.prefetch_frame(2 * index_of(rank));
            __builtin_prefetch(&labels_[rank]);
            ancestors_.push_back(rank);
        }
        if (rank.valid() && rank != next) queue_.push({rank});
    }
}

void UpwardSearch::settle_ancestors(const Hierarchy& hierarchy, Direction direction) {
    const auto core = std::ranges::lower_bound(ancestors_, hierarchy.core_start());
    const std::span below_core{ancestors_.begin(), core};
    // Every list that the search will read is known by now, so prefetch the start, middle and end of each, and let the
    // cache misses overlap.
    for (const Rank rank : below_core) hierarchy.shortcuts.first.prefetch(Hierarchy::list_of(rank, direction));
    lists_.resize(below_core.size());
    for (std::size_t i = 0; i < below_core.size(); ++i) {
        const PairArray<Shortcut>::Slice shortcuts = hierarchy.upward_shortcuts(below_core[i], direction);
        for (const std::size_t half : {0, 1, 2}) __builtin_prefetch(shortcuts.address(shortcuts.size() * half / 2));
        lists_[i] = {shortcuts.address(), shortcuts.address(shortcuts.size())};
    }
    PairArray<Shortcut>::Iterator next = hierarchy.shortcuts.items.begin();
    for (std::size_t i = 0; i < below_core.size(); ++i) {
        const Rank rank = below_core[i];
        const Weight reached = distance(rank);
        if (reached == Hierarchy::kMaxDistance) continue;
        settled_.push_back(rank);
        const auto [first, last] = lists_[i];
        for (next.at = first; next.at != last; ++next) improve((*next).upper, reached + (*next).weight, rank);
    }
    // Keeps the ranks of the core that were reached. A branch here would often be mispredicted.
    entrances_.resize(ancestors_.size() - below_core.size());
    std::size_t count = 0;
    for (const Rank rank : std::span{core, ancestors_.end()}) {
        entrances_[count] = {rank, distance(rank)};
        count += distance(rank) < Hierarchy::kMaxDistance ? 1 : 0;
    }
    entrances_.resize(count);
}

void UpwardSearch::clear(std::size_t size) {
    for (const Rank rank : settled_) labels_[rank] = kUnreached;
    for (const Entrance& entrance : entrances_) labels_[entrance.rank] = kUnreached;
    labels_.resize(std::max(labels_.size(), size), kUnreached);
    settled_.clear();
    entrances_.clear();
}

}  // namespace chemin
