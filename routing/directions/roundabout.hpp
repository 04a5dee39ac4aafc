#pragma once

#include "routing/directions/maneuver.hpp"

namespace chemin {

/// How a leg gets through a roundabout.
struct RoundaboutPassage {
    Maneuver entry;
    std::optional<Maneuver> leaving;  ///< Nothing if the leg ends on the ring, or if the entry says all.
    std::size_t exit = 0;             ///< The first traversal after the ring. It is one past the last if there is none.
    int angle = 0;                    ///< Of the whole turn, from the way in to the way out.
};

/// `first` is the leg's first traversal on the ring or, if it enters and leaves at one node, the one after that node.
/// `network` must have roads.
RoundaboutPassage pass_roundabout(const LiveNetwork& network, std::span<const Traversal> traversals, std::size_t first);

}  // namespace chemin
