#include "routing/search/mixed_potential.hpp"

#include <algorithm>

namespace chemin {
namespace {

float mixed(const BoundHierarchy::Lanes& mix, const BoundHierarchy::Lanes& weights) {
    static_assert(BoundHierarchy::kLanes == 4);
    const auto part = [&](std::size_t lane) { return mix.of[lane] * weights.of[lane]; };
    return (part(0) + part(2)) + (part(1) + part(3));
}

}  // namespace

void MixedPotential::aim(const BoundHierarchy& hierarchy, const BoundHierarchy::Lanes& mix,
                         std::span<const Seed> targets, Direction direction) {
    hierarchy_ = &hierarchy;
    mix_ = mix;
    direction_ = direction;
    for (const Rank rank : touched_) labels_[rank] = {};
    touched_.clear();
    labels_.resize(std::max(labels_.size(), hierarchy.shape.size()));

    // Lists the targets and their ancestors. For now, `distance` marks those that are listed.
    for (const Seed& target : targets) {
        Rank rank = hierarchy.shape.rank_of[target.vertex];
        labels_[rank].descending = std::min(labels_[rank].descending, static_cast<float>(target.cost));
        const std::ptrdiff_t listed = std::ssize(touched_);
        for (; rank.valid() && labels_[rank].distance == kUnknown; rank = hierarchy.shape.parents[rank]) {
            labels_[rank].distance = 0;
            touched_.push_back(rank);
        }
        // They come before their ancestors, which an earlier target has listed.
        std::rotate(touched_.begin(), touched_.begin() + listed, touched_.end());
    }
    const BoundHierarchy::Lanes factors = mix;
    for (const Rank rank : touched_) {
        labels_[rank].distance = kUnknown;
        const float reached = labels_[rank].descending;
        if (reached >= BoundHierarchy::kMaxDistance) continue;
        for (const ShortcutId id : hierarchy.shape.upward_ids(rank, opposite(direction))) {
            float& upper = labels_[hierarchy.upper_ends[id]].descending;
            upper = std::min(upper, reached + mixed(factors, hierarchy.weights[id]));
        }
    }
}

Cost MixedPotential::operator()(VertexId vertex) {
    const BoundHierarchy& hierarchy = *hierarchy_;
    const Rank own = hierarchy.shape.rank_of[vertex];
    const std::size_t first = touched_.size();
    for (Rank rank = own; rank.valid() && labels_[rank].distance == kUnknown; rank = hierarchy.shape.parents[rank]) {
        const std::uint32_t list = hierarchy.shape.shortcuts.first[Hierarchy::list_of(rank, direction_)];
        __builtin_prefetch(hierarchy.weights.begin() + list);
        __builtin_prefetch(hierarchy.upper_ends.begin() + list);
        touched_.push_back(rank);
    }
    const BoundHierarchy::Lanes factors = mix_;
    for (std::size_t i = touched_.size(); i-- > first;) {
        Label& label = labels_[touched_[i]];
        float least = label.descending;
        for (const ShortcutId id : hierarchy.shape.upward_ids(touched_[i], direction_))
            least = std::min(least, labels_[hierarchy.upper_ends[id]].distance + mixed(factors, hierarchy.weights[id]));
        label.distance = least;
    }
    return static_cast<Cost>(
        std::min(labels_[own].distance * hierarchy.rounding_margin, static_cast<float>(kInfinity) / 2));
}

}  // namespace chemin
