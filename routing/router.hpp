#pragma once

#include <utility>

#include "routing/fallbacks.hpp"
#include "routing/route.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/snapper.hpp"

namespace chemin {

/// Answers route requests on roads, and keeps its memory for the next. One for each thread.
class Router {
public:
    /// Snaps the waypoints, with fallbacks where needed, and joins them. Throws `Refusal`.
    Route route(const Method& method, std::span<const Waypoint> waypoints, bool continue_straight);

    /// The best route through exactly these spots. With `continue_straight`, each via point is left as it was reached,
    /// and the direction is chosen for the whole route, not leg by leg.
    std::optional<Route> join(const Method& method, std::span<const Spot> spots, bool continue_straight);

    /// The best leg between exactly these positions.
    std::optional<Leg> drive(const Method& method, Position from, Position to);

    /// The vertices settled since the last call.
    std::size_t take_settled() { return std::exchange(settled_, 0); }

    Snapper& snapper() { return snapper_; }
    Fallbacks& fallbacks() { return fallbacks_; }
    PathFinder& finder() { return finder_; }

private:
    /// One way to have come to a waypoint.
    struct Arrival {
        Position position;
        Cost cost = 0;
        std::size_t last_leg = kNoLeg;
    };

    struct LinkedLeg {
        Leg leg;
        std::size_t previous;
    };

    static constexpr std::size_t kNoLeg = std::numeric_limits<std::size_t>::max();

    /// The cheapest way on from any of `from` to any of `to`. Adds its leg to `legs_`.
    std::optional<Arrival> advance(const Method& method, std::span<const Arrival> from, std::span<const Position> to);

    /// Likewise, by no road at all.
    std::optional<Arrival> stroll(const Costing& costing, std::span<const Arrival> reached, const Spot& from,
                                  const Spot& to);

    Snapper snapper_;
    Fallbacks fallbacks_;
    PathFinder finder_;
    std::vector<LinkedLeg> legs_;
    std::vector<Seed> sources_;
    std::vector<const Arrival*> source_origins_;
    std::vector<Seed> targets_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
