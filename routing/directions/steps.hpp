#pragma once

#include <span>
#include <string>
#include <vector>

#include "routing/directions/lane_guide.hpp"
#include "routing/route_weight.hpp"

namespace chemin {

/// A maneuver, and the driving up to the next one.
struct Step {
    Maneuver maneuver;
    std::size_t first = 0;  ///< It covers the leg's traversals in [`first`, `last`). That may be none.
    std::size_t last = 0;
    DirectedEdge road;  ///< The road that names the step: the one driven or, on a roundabout, the exit.
    Quantities used{};
    std::vector<LaneAdvice> lanes{};
};

inline WeighedTotals weighed_totals(const Costing& costing, const Leg& leg, const Step& step) {
    return weighed_totals(costing, std::span{leg.traversals}.subspan(step.first, step.last - step.first), step.used);
}

/// Splits a leg into steps, from the departure to the arrival. Their quantities add up to the leg's. `network` must
/// have roads.
std::vector<Step> steps_of(const LiveNetwork& network, const Leg& leg);

/// The names of the two roads that are driven longest, in the order in which they come.
std::string summary_of(const Roads& roads, std::span<const Step> steps);

/// Where the waypoint lies for someone who stands at its snap and faces `heading`: left, right or straight ahead.
/// Nothing if it is on the road or far from it.
std::optional<TurnDirection> side_of_waypoint(const Snap& snap, Bearing heading);

}  // namespace chemin
