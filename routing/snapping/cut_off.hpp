#pragma once

#include <span>
#include <string>

#include "routing/snapping/waypoint.hpp"
#include "routing/weights/costing.hpp"

namespace chemin {

/// Names the options with which a request closes roads.
std::string closing_options(const Costing& costing);

/// Names those options, and the place that they cut off. `end` is the first waypoint
/// that could not be reached from the one before it.
std::string describe_cut(const Costing& costing, std::span<const Waypoint> waypoints,
                         std::span<const SnapCandidates> candidates, std::size_t end);

}  // namespace chemin
