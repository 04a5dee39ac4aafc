#pragma once

#include <functional>

#include "routing/transit/raptor.hpp"

namespace chemin::transit {

struct JourneyQuestion {
    Time time;
    Direction direction;  ///< Forward, the journey leaves at `time` or later. Backward, it arrives by then.
    /// Forward, the stops that are reached from the start. Backward, those from which the end is.
    BothWays<std::vector<Walk>> end_stops{};
    std::optional<Seconds> on_foot{};  ///< All the way.
};

/// The runs for a search that begins at a time, in a direction.
using RunsAt = std::function<std::shared_ptr<const Runs>(Time, Direction)>;

/// The best for each number of changes, if it is better than any with fewer. Of equals, each is the one that takes the
/// least time. Walking all the way has no rides, and competes with a single ride.
std::vector<Itinerary> find_itineraries(const JourneyQuestion& question, const ChangeRules& rules,
                                        const RunsAt& runs_at);

}  // namespace chemin::transit
