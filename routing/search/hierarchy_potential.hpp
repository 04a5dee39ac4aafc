#pragma once

#include <cassert>

#include "routing/search/upward_search.hpp"

namespace chemin {

/// CH-potentials: the exact distance to the targets in a hierarchy of other weights, computed on demand and
/// memoized (Strasser and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks", 2021).
class HierarchyPotential {
public:
    /// Prepares for a search towards `targets`, which are sources if it runs backward.
    void aim(const Hierarchy& hierarchy, std::span<const Seed> targets, Direction direction = Direction::forward) {
        direction_ = direction;
        hierarchy_ = &hierarchy;
        from_targets_.run(*hierarchy_, opposite(direction), targets);
        for (const Rank rank : known_) distances_[rank] = kUnknown;
        known_.clear();
        distances_.resize(std::max(distances_.size(), hierarchy_->size()), kUnknown);
    }

    Cost operator()(VertexId vertex) { return (*this)(hierarchy_->rank_of[vertex]); }

    // All that a rank has shortcuts to are its ancestors. Working down from the first known one computes a few that are
    // not needed, and yet takes little more than half as long as a recursion, whose branches cannot be predicted.
    Cost operator()(Rank own) {
        const Rank core = hierarchy_->core_start();
        const std::size_t first = known_.size();
        for (Rank rank = own; rank < core && distances_[rank] == kUnknown; rank = hierarchy_->parents[rank]) {
            hierarchy_->shortcuts.prefetch(Hierarchy::list_of(rank, direction_));
            known_.push_back(rank);
        }
        for (std::size_t i = known_.size(); i-- > first;) {
            const Rank rank = known_[i];
            Weight least = from_targets_.distance(rank);
            for (const Shortcut& up : hierarchy_->upward_shortcuts(rank, direction_))
                least = std::min(least, up.weight + distance(up.upper));
            distances_[rank] = least;
        }
        return distance(own);
    }

private:
    static constexpr Weight kUnknown = Hierarchy::kMaxDistance + 1;

    /// Below the core, it must be known.
    Weight distance(Rank rank) { return distances_[rank] != kUnknown ? distances_[rank] : look_up_in_core(rank); }

    Weight look_up_in_core(Rank rank) {
        Weight least = Hierarchy::kMaxDistance;
        for (const auto& [exit, rest] : from_targets_.entrances()) {
            const auto [from, to] = direction_ == Direction::forward ? std::pair{rank, exit} : std::pair{exit, rank};
            least = std::min(least, hierarchy_->core_distance(from, to) + rest);
        }
        known_.push_back(rank);
        return distances_[rank] = least;
    }

    const Hierarchy* hierarchy_ = nullptr;
    Direction direction_ = Direction::forward;
    UpwardSearch from_targets_;
    IdVector<Rank, Weight> distances_;
    std::vector<Rank> known_;  ///< The ranks whose distances the next `aim` has to reset.
};

}  // namespace chemin
