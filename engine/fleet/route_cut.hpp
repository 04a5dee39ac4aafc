#pragma once

#include "engine/fleet/day.hpp"

namespace chemin {

/// A vehicle's earlier route, cut at the time of planning again.
struct RouteCut {
    /// They end with the vehicle's `position`. Empty for one that has not set out.
    std::vector<FleetRequest::GivenStep> behind{};
    /// With the tasks that it has skipped.
    std::vector<FleetRequest::GivenStep> ahead{};
    std::vector<FleetStep> way_home{};  ///< As in `VehicleHistory`.
};

/// The request must have a `day`.
RouteCut cut_route(const FleetRequest& request, const FleetRequest::Vehicle& vehicle);

}  // namespace chemin
