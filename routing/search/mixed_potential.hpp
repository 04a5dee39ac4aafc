#pragma once

#include <span>
#include <vector>

#include "graph/bound_hierarchy.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// The distance to the targets in a `BoundHierarchy` under one mix of its lanes, computed on demand and memoized as in
/// `HierarchyPotential`.
class MixedPotential {
public:
    /// Prepares for a search towards `targets`, which are sources if it runs backward. `mix` has the factor of each
    /// lane.
    void aim(const BoundHierarchy& hierarchy, const BoundHierarchy::Lanes& mix, std::span<const Seed> targets,
             Direction direction = Direction::forward);

    Cost operator()(VertexId vertex);

private:
    static constexpr float kUnknown = -1;

    struct Label {
        float descending = BoundHierarchy::kMaxDistance;  ///< The distance by shortcuts that only descend.
        float distance = kUnknown;
    };

    const BoundHierarchy* hierarchy_ = nullptr;
    BoundHierarchy::Lanes mix_;
    Direction direction_ = Direction::forward;
    IdVector<Rank, Label> labels_;
    std::vector<Rank> touched_;  ///< The ranks whose labels the next `aim` has to reset.
};

}  // namespace chemin
