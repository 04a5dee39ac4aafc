#pragma once

#include <cassert>
#include <vector>

#include "routing/search/endpoints.hpp"
#include "routing/search/method.hpp"

namespace chemin {

/// The distance on a grid without walls: either straight to a target, or to a teleport and then on from whichever
/// teleport ends closest to a target.
class GridPotential {
public:
    /// Prepares for a search towards `targets`. The network must be a grid.
    void aim(const Method& method, Metric /*metric*/, std::span<const Seed> targets) {
        assert(method.costing.network().stored.grid);
        network_ = &method.costing.network().stored;
        goals_.assign(targets.begin(), targets.end());
        Cost from_best_exit = kInfinity;
        for (const Link& teleport : network_->grid->teleports)
            from_best_exit = std::min(from_best_exit, (*this)(teleport.head));
        for (const Link& teleport : network_->grid->teleports)
            goals_.push_back({teleport.tail, teleport.cost + from_best_exit});
    }
    static bool serves(const Method& /*method*/, Metric /*metric*/) { return true; }

    Cost operator()(VertexId vertex) const {
        Cost least = kInfinity;
        for (const Seed& goal : goals_)
            least =
                std::min(least, network_->grid->open_distance(network_->places[vertex], network_->places[goal.vertex]) +
                                    goal.cost);
        return least;
    }

private:
    const Network* network_ = nullptr;
    std::vector<Seed> goals_;
};

}  // namespace chemin
