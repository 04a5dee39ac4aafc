#pragma once

#include <cassert>

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The straight line to the nearest target, at the lowest cost per metre of any arc.
class BeelinePotential {
public:
    /// Prepares for a search towards `targets`. `serves(method, metric)` must hold.
    void aim(const Method& method, Metric metric, std::span<const Seed> targets) {
        assert(serves(method, metric));
        const LiveMetric& index = method.costing.network().metric(metric);
        network_ = &method.costing.network().stored;
        plane_ = Plane{index.beeline.origin};
        cost_per_metre_ = index.beeline.cost_per_metre * index.bound_share;
        targets_.clear();
        for (const Seed& target : targets) targets_.emplace_back(network_->place(target.vertex), target.cost);
    }

    static bool serves(const Method& method, Metric metric) {
        return method.costing.network().metric(metric).beeline.cost_per_metre > 0;
    }

    Cost operator()(VertexId vertex) const {
        Cost least = kInfinity;
        const Coordinate place = network_->place(vertex);
        for (const auto& [target, cost] : targets_)
            least = std::min(least, static_cast<Cost>(plane_.distance(place, target) * cost_per_metre_) + cost);
        return least;
    }

private:
    const Network* network_ = nullptr;
    Plane plane_{{}};
    double cost_per_metre_ = 0;
    std::vector<std::pair<Coordinate, Cost>> targets_;
};

}  // namespace chemin
