#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/method/own_hierarchy.hpp"

namespace chemin {

/// Gives a method of `ch-potentials` the closest bounds that the profile's hierarchies and the `cached` ones allow.
/// Returns those of the cached ones that it uses.
std::vector<std::shared_ptr<const OwnHierarchy>> choose_bounds(
    const LiveProfile& profile, std::span<const std::shared_ptr<const OwnHierarchy>> cached, Method& method);

/// Whether one of the `cached` hierarchies has lanes that bound these weights.
bool has_lanes_for(const Costing& costing, std::span<const std::shared_ptr<const OwnHierarchy>> cached);

}  // namespace chemin
