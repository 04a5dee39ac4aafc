#pragma once

#include "routing/clock/timed_roads.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin::transit {

/// The streets that are reached within a time by some of the departures of a window.
class TransitReach {
public:
    /// `rules` must outlive it. From `on_foot`, one may walk all the way.
    TransitReach(Raptor& raptor, const Runs& runs, const ChangeRules& rules, const Departures& departures,
                 std::span<const Walk> first_stops, std::vector<Doorstep> on_foot);

    /// Those that more than `rank` departures reach.
    std::vector<EdgeInterval> within(PathFinder& finder, Seconds limit, std::size_t rank) const;

private:
    std::vector<EdgeInterval> walk_from(PathFinder& finder, std::span<const Walk> alightings, Seconds limit) const;

    const ChangeRules& rules_;
    Direction direction_;
    std::vector<Doorstep> on_foot_;
    std::vector<std::vector<Walk>> alightings_;  ///< For each departure, how long it takes to get off at each stop.
};

}  // namespace chemin::transit
