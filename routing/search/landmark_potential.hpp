#pragma once

#include "graph/network.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// The best bound of all landmarks, taken with one saturating vector subtraction per target.
class LandmarkPotential {
public:
    void aim(const Network& /*network*/, const MetricIndex& index, std::span<const Seed> targets) {
        landmarks_ = &*index.landmarks;
        quantum_ = static_cast<double>(landmarks_->quantum) * index.measured_share;
        targets_.assign(targets.begin(), targets.end());
    }

    static bool serves(const MetricIndex& index) { return index.landmarks.has_value(); }

    Cost operator()(VertexId vertex) const;

private:
    const Landmarks* landmarks_ = nullptr;
    double quantum_ = 0;
    std::vector<Seed> targets_;
};

}  // namespace chemin
