#pragma once

#include "engine/fleet/request.hpp"

namespace chemin {

/// The part of a vehicle's day that planning again does not change.
struct VehicleHistory {
    std::vector<FleetStep> steps{};  ///< They end with its `position`. Empty for one that has not set out.
    /// The rest of the earlier plan, if that only leads it home. Unless it gets new tasks, this takes the place of
    /// the position.
    std::vector<FleetStep> way_home{};
    bool is_broken = false;
    double price_per_metre = 0;
    double cost_of_lateness = 0;
};

using FleetHistory = IdVector<fleet::VehicleId, VehicleHistory>;

/// Turns a request with a `day` into the problem that is left: its vehicles start where they are, what is done is gone,
/// and its `steps` are the rest of the earlier plan. Throws `Refusal`.
FleetHistory take_history(FleetRequest& request);

}  // namespace chemin
