#pragma once

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The best bound of all landmarks, taken with one saturating vector subtraction per target.
class LandmarkPotential {
public:
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        const LiveMetric& index = method.costing.network().metric(metric);
        landmarks_ = &*index.landmarks;
        quantum_ = static_cast<double>(landmarks_->quantum) * index.bound_share;
        targets_.assign(targets.begin(), targets.end());
    }

    static bool serves(const Method& method, Metric metric) {
        return method.costing.network().metric(metric).landmarks.has_value();
    }

    Cost operator()(VertexId vertex) const;

private:
    const Landmarks* landmarks_ = nullptr;
    double quantum_ = 0;
    std::vector<Seed> targets_;
};

}  // namespace chemin
