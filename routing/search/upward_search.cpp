#include "routing/search/upward_search.hpp"

namespace chemin {

void UpwardSearch::run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds) {
    clear(hierarchy.size());
    for (const Seed& seed : seeds) {
        if (seed.cost >= Hierarchy::kBeyond) continue;
        const Rank rank = hierarchy.rank_of[seed.vertex];
        if (distance(rank) == Hierarchy::kBeyond) queue_.push({rank});
        improve(rank, static_cast<Weight>(seed.cost), Rank{});
    }
    list_ancestors(hierarchy);
    settle_ancestors(hierarchy, direction);
}

// The queue holds one ancestor for each seed, and their paths soon merge.
void UpwardSearch::list_ancestors(const Hierarchy& hierarchy) {
    ancestors_.clear();
    while (!queue_.empty()) {
        Rank rank = queue_.pop().key;
        const Rank next = queue_.empty() ? Rank{} : queue_.top().key;
        for (; rank < next; rank = hierarchy.parents[rank]) {
            __builtin_prefetch(&hierarchy.shortcuts.first[2 * index_of(rank)]);
            __builtin_prefetch(&labels_[rank]);
            ancestors_.push_back(rank);
        }
        if (rank.valid() && rank != next) queue_.push({rank});
    }
}

void UpwardSearch::settle_ancestors(const Hierarchy& hierarchy, Direction direction) {
    const auto core = std::ranges::lower_bound(ancestors_, hierarchy.core_start());
    const std::span below_core{ancestors_.begin(), core};
    // All that the search will read is known by now, so the processor can wait for it at once.
    for (const Rank rank : below_core) {
        const std::span<const Shortcut> shortcuts = hierarchy.above(rank, direction);
        for (const std::size_t halves : {0, 1, 2}) __builtin_prefetch(shortcuts.data() + shortcuts.size() * halves / 2);
    }
    for (const Rank rank : below_core) {
        const Weight reached = distance(rank);
        if (reached == Hierarchy::kBeyond) continue;
        settled_.push_back(rank);
        for (const auto [upper, weight] : hierarchy.above(rank, direction)) improve(upper, reached + weight, rank);
    }
    // Without a branch, which the processor could not predict.
    entrances_.resize(ancestors_.size() - below_core.size());
    std::size_t count = 0;
    for (const Rank rank : std::span{core, ancestors_.end()}) {
        entrances_[count] = {rank, distance(rank)};
        count += distance(rank) < Hierarchy::kBeyond ? 1 : 0;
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
