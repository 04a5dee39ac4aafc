#pragma once

#include <cassert>

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The best lower bound that any landmark gives, computed with one saturating vector subtraction per target. It serves
/// A* from one end; `AverageLandmarkPotential` serves a search from both.
class LandmarkPotential {
public:
    /// Prepares for a search towards `targets`. `serves(method, metric)` must hold.
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        assert(serves(method, metric));
        const LiveMetric& index = method.costing.network().metric(metric);
        landmarks_ = &method.costing.network().landmarks(metric);
        quantum_ = static_cast<double>(landmarks_->quantum) * index.bound_share;
        targets_.assign(targets.begin(), targets.end());
    }

    static bool serves(const Method& method, Metric metric) { return method.costing.network().has_landmarks(metric); }

    Cost operator()(VertexId vertex) const;

private:
    const Landmarks* landmarks_ = nullptr;
    double quantum_ = 0;
    std::vector<Seed> targets_;
};

}  // namespace chemin
