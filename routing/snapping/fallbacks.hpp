#pragma once

#include "routing/position.hpp"
#include "routing/search/reachability.hpp"

namespace chemin {

/// The road nearest to a waypoint may be cut off from the rest of the map, so each waypoint also has a fallback: a snap
/// in a larger component nearby. This class decides which of the two to use. It looks only at the stored graph, so that
/// no fallback gets round a request's options or a closure.
class Fallbacks {
public:
    /// Whether the stored graph has a route through the snaps, in order. There must be at least one.
    bool connects(const LiveNetwork& network, std::span<const Snap> snaps, bool continue_straight);

    /// Picks one candidate for each waypoint, so that a route connects them and they lie as close to the waypoints as
    /// possible in total. Nothing if no choice is connected. There must be at least one waypoint.
    std::optional<std::vector<Snap>> choose(const LiveNetwork& network, std::span<const SnapCandidates> candidates,
                                            bool continue_straight);

private:
    bool connects(const LiveNetwork& network, std::span<const Position> from, Position to);

    Reachability reachability_;
    std::vector<Seed> sources_;
};

}  // namespace chemin
