#pragma once

#include "routing/clock/timed_roads.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/transit/raptor.hpp"

// Travel times by public transport to many places, and over many departures.
namespace chemin::transit {

/// One a minute, in the times of a search, from the last to the first. The median of an even number of travel times is
/// the lower of the two in the middle.
std::vector<Seconds> departures_within(Seconds start, Seconds window);

/// The places of a table's columns, and the walks that lead to them.
class Destinations {
public:
    /// Nothing stands for a place without a road.
    Destinations(std::vector<std::optional<Doorstep>> doorsteps, const ChangeRules& rules);
    Destinations(const Destinations&) = delete;
    Destinations& operator=(const Destinations&) = delete;

    /// The median travel time to each, with the wait at the start; `kNever` for one that is not reached. `on_foot` is
    /// the start if one may walk all the way from there.
    std::vector<Seconds> travel_times(Raptor& raptor, const ChangeRules& rules, std::span<const Seconds> departures,
                                      std::span<const Walk> first_stops, const std::optional<Doorstep>& on_foot) const;

private:
    std::vector<std::optional<Doorstep>> doorsteps_;
    SnapIndex index_;
    Lists<SnapIndex::Found, StopId> from_stop_;
};

/// The streets that are reached within a time by at least half of the departures.
class TransitReach {
public:
    /// Searches the timetable up to `horizon`. `rules` must outlive it.
    TransitReach(const Runs& runs, const ChangeRules& rules, std::span<const Seconds> departures,
                 std::span<const Walk> first_stops, std::vector<Doorstep> on_foot, Seconds horizon);

    std::vector<EdgeInterval> within(PathFinder& finder, Seconds limit) const;

private:
    std::vector<EdgeInterval> walk_on(PathFinder& finder, std::span<const Walk> alightings, Seconds limit) const;

    const ChangeRules& rules_;
    Direction direction_;
    std::vector<Doorstep> on_foot_;
    std::vector<std::vector<Walk>> alightings_;  ///< For each departure, how long it takes to get off at each stop.
};

}  // namespace chemin::transit
