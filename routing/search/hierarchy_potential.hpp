#pragma once

#include <cassert>

#include "routing/search/method.hpp"
#include "routing/search/upward_search.hpp"

namespace chemin {

/// CH-potentials: the exact distance to the targets in a hierarchy of the network's own weights, computed on demand and
/// memoized (Strasser and Zeitz, "A Fast and Tight Heuristic for A* in Road Networks", 2021).
class HierarchyPotential {
public:
    /// Prepares for a search towards `targets`. `serves(method, metric)` must hold.
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        assert(serves(method, metric));
        hierarchy_ = method.bound(metric);
        backward_search_.run(*hierarchy_, Direction::backward, targets);
        for (const Rank rank : known_) distances_[rank] = kUnknown;
        known_.clear();
        distances_.resize(std::max(distances_.size(), hierarchy_->size()), kUnknown);
    }

    static bool serves(const Method& method, Metric metric) { return method.bound(metric) != nullptr; }

    Cost operator()(VertexId vertex) { return distance(hierarchy_->rank_of[vertex]); }

private:
    static constexpr Weight kUnknown = Hierarchy::kMaxDistance + 1;

    Weight distance(Rank rank) { return distances_[rank] != kUnknown ? distances_[rank] : compute_distance(rank); }

    Weight compute_distance(Rank rank) {
        Weight least = backward_search_.distance(rank);
        if (rank >= hierarchy_->core_start()) {
            for (const auto& [exit, rest] : backward_search_.entrances())
                least = std::min(least, hierarchy_->core_distance(rank, exit) + rest);
        } else {
            for (const Shortcut& up : hierarchy_->upward_shortcuts(rank, Direction::forward))
                least = std::min(least, up.weight + distance(up.upper));
        }
        known_.push_back(rank);
        return distances_[rank] = least;
    }

    const Hierarchy* hierarchy_ = nullptr;
    UpwardSearch backward_search_;
    IdVector<Rank, Weight> distances_;
    std::vector<Rank> known_;  ///< The ranks whose distances the next `aim` has to reset.
};

}  // namespace chemin
