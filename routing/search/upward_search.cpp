#include "routing/search/upward_search.hpp"

namespace chemin {

void UpwardSearch::run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds) {
    clear(hierarchy.size());
    for (const Seed& seed : seeds) {
        if (seed.cost >= Hierarchy::kBeyond) continue;
        const Rank rank = hierarchy.rank_of[seed.vertex];
        if (distance(rank) == Hierarchy::kBeyond) queue_.push({rank});
        improve(rank, {{}, static_cast<Weight>(seed.cost)});
    }
    climb_tree(hierarchy, direction);
}

// The queue holds one ancestor for each seed, and their paths soon merge.
void UpwardSearch::climb_tree(const Hierarchy& hierarchy, Direction direction) {
    const Rank core = hierarchy.core_start();
    while (!queue_.empty()) {
        Rank rank = queue_.pop().key;
        const Rank next = queue_.empty() ? Rank{} : queue_.top().key;
        for (; rank < next; rank = hierarchy.parents[rank]) {
            const Weight reached = distance(rank);
            if (reached == Hierarchy::kBeyond) continue;
            if (rank >= core) {
                entrances_.push_back({rank, reached});
                continue;
            }
            settled_.push_back(rank);
            for (const auto [upper, weight] : hierarchy.above(rank, direction))
                improve(upper, {rank, reached + weight});
        }
        if (rank.valid() && rank != next) queue_.push({rank});
    }
}

void UpwardSearch::clear(std::size_t size) {
    for (const Rank rank : settled_) labels_[rank] = {};
    for (const Entrance& entrance : entrances_) labels_[entrance.rank] = {};
    labels_.resize(size);
    settled_.clear();
    entrances_.clear();
}

}  // namespace chemin
