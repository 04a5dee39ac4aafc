#pragma once

#include "routing/search/method.hpp"
#include "routing/search/upward_search.hpp"

namespace chemin {

/// The exact stored distance to the targets, worked out on demand and remembered (Strasser and Zeitz, "A Fast and
/// Tight Heuristic for A* in Road Networks", 2021).
class HierarchyPotential {
public:
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        hierarchy_ = method.bound(metric);
        descent_.run(*hierarchy_, Direction::backward, targets);
        for (const Rank rank : known_) distances_[rank] = kUnknown;
        known_.clear();
        distances_.resize(std::max(distances_.size(), hierarchy_->size()), kUnknown);
    }

    static bool serves(const Method& method, Metric metric) { return method.bound(metric) != nullptr; }

    Cost operator()(VertexId vertex) { return distance(hierarchy_->rank_of[vertex]); }

private:
    static constexpr Weight kUnknown = Hierarchy::kBeyond + 1;

    Weight distance(Rank rank) { return distances_[rank] != kUnknown ? distances_[rank] : work_out(rank); }

    Weight work_out(Rank rank) {
        Weight least = descent_.distance(rank);
        if (rank >= hierarchy_->core_start()) {
            for (const auto& [exit, rest] : descent_.entrances())
                least = std::min(least, hierarchy_->core_distance(rank, exit) + rest);
        } else {
            for (const Shortcut& up : hierarchy_->above(rank, Direction::forward))
                least = std::min(least, up.weight + distance(up.upper));
        }
        known_.push_back(rank);
        return distances_[rank] = least;
    }

    const Hierarchy* hierarchy_ = nullptr;
    UpwardSearch descent_;
    IdVector<Rank, Weight> distances_;
    std::vector<Rank> known_;
};

}  // namespace chemin
