#pragma once

#include "routing/position.hpp"
#include "routing/search/path_finder.hpp"

namespace chemin {

/// The road nearest to a waypoint may be cut off from the rest of the map, so each waypoint also has a fallback: a snap
/// in a larger component nearby. This class decides which of the two to use.
///
/// Snaps count as connected if the stored graph connects them, so no fallback gets round a closure by traffic. But if
/// the request's own options close roads, they count as connected only if it has a route between them.
class Fallbacks {
public:
    /// `finder` must outlive it.
    explicit Fallbacks(PathFinder& finder) : finder_{finder} {}

    /// Whether the snaps are connected, in order. There must be at least one.
    bool connects(const Method& method, std::span<const Snap> snaps, bool continue_straight);

    /// Picks one candidate for each waypoint, so that a route connects them and they lie as close to the waypoints as
    /// possible in total. Nothing if no choice is connected. There must be at least one waypoint.
    std::optional<std::vector<Snap>> choose(const Method& method, std::span<const SnapCandidates> candidates,
                                            bool continue_straight);

private:
    bool connects(const Method& method, std::span<const Position> from, Position to);
    bool has_route(const Method& method, std::span<const Position> from, Position to);

    PathFinder& finder_;
    Reachability reachability_;
    std::vector<Seed> sources_;
};

}  // namespace chemin
