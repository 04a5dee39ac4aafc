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
        places_ = &method.costing.network().stored.places;
        plane_ = Plane{index.beeline.origin};
        cost_per_metre_ = index.beeline.cost_per_metre * index.bound_share;
        targets_.assign(targets.begin(), targets.end());
    }

    static bool serves(const Method& method, Metric metric) {
        return method.costing.network().metric(metric).beeline.cost_per_metre > 0;
    }

    Cost operator()(VertexId vertex) const {
        Cost least = kInfinity;
        for (const Seed& target : targets_) {
            const double metres = plane_.distance((*places_)[vertex], (*places_)[target.vertex]);
            least = std::min(least, static_cast<Cost>(metres * cost_per_metre_) + target.cost);
        }
        return least;
    }

private:
    const Array<Coordinate, VertexId>* places_ = nullptr;
    Plane plane_{{}};
    double cost_per_metre_ = 0;
    std::vector<Seed> targets_;
};

}  // namespace chemin
