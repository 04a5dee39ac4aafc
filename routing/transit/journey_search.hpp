#pragma once

#include <functional>

#include "routing/transit/raptor.hpp"

namespace chemin::transit {

struct JourneyQuestion {
    Time time;
    Direction direction;  ///< Forward, the journey leaves at `time` or later. Backward, it arrives by then.
    Seconds longest;      ///< From `time` to the other end.
    /// Forward, the stops that are reached from the start. Backward, those from which the end is. Both are as
    /// `keep_quickest` leaves them.
    BothWays<std::vector<Walk>> end_stops{};
    bool is_between_stops = false;  ///< As for `Raptor::aim`.

    /// With the walks at its ends.
    Itinerary itinerary(std::vector<Ride> rides) const {
        const Walk first = *find_walk(end_stops.forward, rides.front().from());
        const Walk last = *find_walk(end_stops.backward, rides.back().to());
        return {first, std::move(rides), last};
    }
};

/// The runs for a search that begins at a time, in a direction.
using RunsAt = std::function<std::shared_ptr<const Runs>(Time, Direction)>;

/// Finds journeys that ride. The arguments must outlive it.
class JourneySearch {
public:
    JourneySearch(Raptor& raptor, const ChangeRules& rules, RunsAt runs_at)
        : raptor_{raptor}, rules_{rules}, runs_at_{std::move(runs_at)} {}

    /// The best for each number of changes, if it is better than any with fewer. Of equals, each is the one that takes
    /// the least time.
    std::vector<Itinerary> best(const JourneyQuestion& question);

private:
    std::optional<Itinerary> tightest(const JourneyQuestion& question, Time end, std::size_t rides);
    void walk_least(Ride& before, Ride& after) const;

    Raptor& raptor_;
    const ChangeRules& rules_;
    RunsAt runs_at_;
    std::shared_ptr<const Runs> runs_;  ///< Of the last question.
};

}  // namespace chemin::transit
