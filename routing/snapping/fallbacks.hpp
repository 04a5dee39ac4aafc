#pragma once

#include "routing/position.hpp"
#include "routing/search/reachability.hpp"

namespace chemin {

/// Decides where waypoints fall back. It looks only at the stored graph, so that no fallback gets round a request's
/// options or a closure.
class Fallbacks {
public:
    bool connects(const LiveNetwork& network, std::span<const Snap> snaps, bool continue_straight);

    /// The connected choices that stray least from the waypoints, or nothing if there are none.
    std::optional<std::vector<Snap>> choose(const LiveNetwork& network, std::span<const SnapCandidates> candidates,
                                            bool continue_straight);

private:
    bool connects(const LiveNetwork& network, std::span<const Position> from, Position to);

    Reachability reachability_;
    std::vector<Seed> sources_;
};

}  // namespace chemin
