#pragma once

#include "routing/router.hpp"

namespace chemin {

/// Which candidate each of two neighbouring waypoints takes.
using CandidatePair = std::array<std::size_t, 2>;

/// What to try in turn where no route joins the nearest snaps of two waypoints: the shortest move first.
std::array<CandidatePair, 3> fallback_order(const SnapCandidates& from, const SnapCandidates& to);

/// Routes for a request whose roads vary in time.
class TimedRouter {
public:
    /// The arguments must outlive it.
    TimedRouter(Router& router, const Method& method, bool continue_straight)
        : router_{router}, method_{method}, continue_straight_{continue_straight} {}

    /// A waypoint moves to its fallback only if a leg that starts or ends there has no route. The result always is the
    /// best route for its own departure.
    std::optional<Route> route(std::span<const SnapCandidates> candidates);
    /// Through exactly these snaps.
    std::optional<Route> join(std::span<const Snap> snaps);

private:
    std::optional<Route> leave_at(std::span<const Snap> snaps, Instant departure);
    std::optional<Route> arrive_in_time(std::span<const Snap> snaps, bool may_arrive_early);
    /// By searches backward. It may be too late, since they let a route turn round at each via point.
    std::optional<Instant> latest_departure(std::span<const Snap> snaps, bool may_arrive_early);

    Router& router_;
    const Method& method_;
    bool continue_straight_;
    std::size_t failed_leg_ = 0;  ///< Of the last search that found no route.
};

}  // namespace chemin
