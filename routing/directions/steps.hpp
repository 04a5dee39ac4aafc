#pragma once

#include <span>
#include <string>
#include <vector>

#include "routing/directions/maneuver.hpp"

namespace chemin {

/// A maneuver, and the driving up to the next one.
struct Step {
    Maneuver maneuver;
    std::size_t first = 0;  ///< Its traversals of the leg are from `first` up to `last`. An arrival has none.
    std::size_t last = 0;
    DirectedEdge road;  ///< Whose name it bears: the one driven or, on a roundabout, the one that it is left by.
    Quantities used{};
};

/// From the departure to the arrival. They add up to the leg.
std::vector<Step> steps_of(const LiveNetwork& network, const Leg& leg);

/// The two roads that are driven longest, in the order in which they come.
std::string summary_of(const Roads& roads, std::span<const Step> steps);

/// On which side a waypoint lies of someone at its snap who faces `heading`. Nothing if it is on the road or far off.
std::optional<TurnDirection> side_of_waypoint(const Snap& snap, Bearing heading);

}  // namespace chemin
