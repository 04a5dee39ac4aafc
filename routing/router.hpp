#pragma once

#include <utility>

#include "routing/route.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/snapping/fallbacks.hpp"
#include "routing/snapping/snapper.hpp"

namespace chemin {

/// Answers route requests on roads, and keeps its memory for the next. One thread at a time may use it.
class Router {
public:
    explicit Router(SearchPools& pools) : finder_{pools} {}

    /// Snaps the waypoints, with fallbacks where needed, and joins them. There must be at least two. Throws `Refusal`
    /// if one has no road near it, or if there is no route.
    Route route(const Method& method, std::span<const Waypoint> waypoints, bool continue_straight);

    /// The best route through exactly these snaps, of which there must be at least two. With `continue_straight`, each
    /// via point is left in the direction in which it was reached, which is chosen for the whole route and not leg by
    /// leg. `departure` counts only where roads vary in time.
    std::optional<Route> join(const Method& method, std::span<const Snap> snaps, bool continue_straight,
                              Instant departure = {});
    /// The index of the first of the snaps that the last `join` of them did not get to.
    std::size_t unreached(std::span<const Snap> snaps) const;

    TimedPath search_in_time(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                             std::span<const Position> goals);

    /// The best leg between exactly these positions.
    std::optional<Leg> drive(const Method& method, Position from, Position to);

    /// How many vertices were settled since the last call.
    std::size_t take_settled() { return std::exchange(settled_, 0); }

    /// Returns the borrowed search arrays to their pools, and forgets the last request.
    void release() {
        finder_.release();
        legs_.clear();
        settled_ = 0;
    }

    Snapper& snapper() { return snapper_; }
    Fallbacks& fallbacks() { return fallbacks_; }
    PathFinder& finder() { return finder_; }

private:
    /// One way to have come to a waypoint.
    struct Arrival {
        Position position;
        Cost cost = 0;
        std::size_t last_leg = kNoLeg;
        Instant time{};
    };

    struct LinkedLeg {
        Leg leg;
        std::size_t previous;
    };

    static constexpr std::size_t kNoLeg = std::numeric_limits<std::size_t>::max();

    /// Goes on after `join` has found no route through the nearest snaps, for a request that closes roads.
    Route route_round_pockets(const Method& method, std::span<const Waypoint> waypoints, bool continue_straight);

    /// The cheapest way on from any of `from` to any of `to`. Adds its leg to `legs_`.
    std::optional<Arrival> advance(const Method& method, std::span<const Arrival> from, std::span<const Position> to);
    std::optional<Arrival> advance_in_time(const Method& method, std::span<const Arrival> from,
                                           std::span<const Position> to);

    /// The way from `from` to `to` across a square, using no road, if there is one. Adds its leg to `legs_`.
    std::optional<Arrival> walk(const Costing& costing, std::span<const Arrival> reached, const Snap& from,
                                const Snap& to);

    Snapper snapper_;
    PathFinder finder_;
    Fallbacks fallbacks_{finder_};
    std::vector<LinkedLeg> legs_;
    std::vector<Seed> sources_;
    std::vector<const Arrival*> source_origins_;
    std::vector<Seed> targets_;
    std::size_t settled_ = 0;
    std::size_t stops_reached_ = 0;  ///< How many stops in different places the last `join` got to.
};

}  // namespace chemin
