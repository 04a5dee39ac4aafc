#pragma once

#include <cassert>

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The best lower bound that any landmark gives, computed with one vector subtraction per target. It serves
/// A* from one end; `AverageLandmarkPotential` serves a search from both.
class LandmarkPotential {
public:
    /// Prepares for a search towards `targets`. `serves(method, metric)` must hold.
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        assert(serves(method, metric));
        landmarks_ = method.landmarks_of(metric);
        share_ = method.costing.network().metric(metric).bound_share;
        targets_.assign(targets.begin(), targets.end());
    }

    static bool serves(const Method& method, Metric metric) { return method.landmarks_of(metric) != nullptr; }

    Cost operator()(VertexId vertex) const;

private:
    const Landmarks* landmarks_ = nullptr;
    double share_ = 1;  ///< As `LiveMetric::bound_share`.
    std::vector<Seed> targets_;
};

}  // namespace chemin
