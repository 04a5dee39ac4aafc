#include "routing/search/upward_search.hpp"

namespace chemin {

void UpwardSearch::run(const Hierarchy& hierarchy, Direction direction, std::span<const Seed> seeds) {
    clear(hierarchy.size());
    const Rank core = hierarchy.core_start();
    const auto relax = [&](Rank rank, Weight distance, Rank parent) {
        Label& label = labels_[rank];
        if (distance >= label.distance) return;
        if (label.distance == Hierarchy::kBeyond) rank < core ? queue_.push({rank}) : in_core_.push_back(rank);
        label = {distance, parent};
    };
    for (const Seed& seed : seeds) {
        if (seed.cost < Hierarchy::kBeyond) relax(hierarchy.rank_of[seed.vertex], static_cast<Weight>(seed.cost), {});
    }
    while (!queue_.empty()) {
        const Rank rank = queue_.pop().key;
        const Weight reached = distance(rank);
        settled_.push_back(rank);
        for (const Shortcut& up : hierarchy.above(rank, direction)) relax(up.upper, reached + up.weight, rank);
    }
    select_entrances(hierarchy, direction);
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
