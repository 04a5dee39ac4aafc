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
    hierarchy.parents.empty() ? climb_by_queue(hierarchy, direction) : climb_tree(hierarchy, direction);
    select_entrances(hierarchy, direction);
}

void UpwardSearch::climb_by_queue(const Hierarchy& hierarchy, Direction direction) {
    const Rank core = hierarchy.core_start();
    while (!queue_.empty()) {
        const Rank rank = queue_.pop().key;
        (rank < core ? settled_ : in_core_).push_back(rank);
        if (rank >= core) continue;
        const Weight reached = distance(rank);
        for (const auto [upper, weight] : hierarchy.above(rank, direction)) {
            if (reached + weight >= distance(upper)) continue;
            if (distance(upper) == Hierarchy::kBeyond) upper < core ? queue_.push({upper}) : in_core_.push_back(upper);
            labels_[upper] = {rank, reached + weight};
        }
    }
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
            (rank < core ? settled_ : in_core_).push_back(rank);
            if (rank >= core) continue;
            for (const auto [upper, weight] : hierarchy.above(rank, direction))
                improve(upper, {rank, reached + weight});
        }
        if (rank.valid() && rank != next) queue_.push({rank});
    }
}

void UpwardSearch::clear(std::size_t size) {
    for (const Rank rank : settled_) labels_[rank] = {};
    for (const Rank rank : in_core_) labels_[rank] = {};
    labels_.resize(size);
    settled_.clear();
    in_core_.clear();
}

void UpwardSearch::select_entrances(const Hierarchy& hierarchy, Direction direction) {
    entrances_.clear();
    for (const Rank rank : in_core_) entrances_.push_back({rank, distance(rank)});
    for (auto kept = entrances_.begin(); kept != entrances_.end(); ++kept) {
        std::iter_swap(kept, std::ranges::min_element(kept, entrances_.end(), {}, &Entrance::distance));
        auto last = kept + 1;
        for (auto other = last; other != entrances_.end(); ++other) {
            const Weight between = direction == Direction::forward ? hierarchy.core_distance(kept->rank, other->rank)
                                                                   : hierarchy.core_distance(other->rank, kept->rank);
            *last = *other;
            last += static_cast<int>(kept->distance + between > other->distance);
        }
        entrances_.erase(last, entrances_.end());
    }
}

}  // namespace chemin
