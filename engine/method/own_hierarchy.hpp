#pragma once

#include <optional>

#include "engine/live_profile.hpp"
#include "graph/bound_hierarchy.hpp"
#include "routing/weights/coarser_weightings.hpp"

namespace chemin {

/// A hierarchy for weights that are not a profile's own: a whole one for one weighting, or bounds for several.
struct OwnHierarchy {
    /// The profile must have a dissection, and the weightings must all close the same roads.
    OwnHierarchy(const LiveProfile& profile, WeightingSet wanted, std::size_t threads);

    /// What one of either kind holds at first, with its polygons. Until the profile has its topology, this is an
    /// estimate.
    static std::size_t expected_bytes(const LiveProfile& profile, const WeightingSet& wanted);
    /// What has been derived from this one since.
    std::size_t derived_bytes() const { return whole ? whole->derived_bytes() : 0; }

    WeightingSet weightings;
    std::optional<WeightedHierarchy> whole;
    std::optional<BoundHierarchy> bounds;
    std::array<double, BoundHierarchy::kLanes> usual_distances{};  ///< Of each lane of `bounds`.
};

}  // namespace chemin
