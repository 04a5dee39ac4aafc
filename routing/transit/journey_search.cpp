#include "routing/transit/journey_search.hpp"

namespace chemin::transit {
namespace {

/// The first vehicle that can be caught often only leads to a wait. So this searches back from the other end of a
/// journey, for the same number of rides.
Itinerary tightest(const JourneyQuestion& question, ChangeRules rules, const RunsAt& runs_at, Time end,
                   std::size_t rides) {
    const Direction back = opposite(question.direction);
    const std::shared_ptr<const Runs> runs = runs_at(end, back);
    rules.max_rides = rides;
    Raptor raptor{*runs, rules};
    raptor.reset(question.end_stops[question.direction]);
    raptor.search(runs->elapsed(end), question.end_stops[back], runs->elapsed(question.time) + Seconds{1});
    assert(!raptor.arrivals().empty());
    return raptor.itinerary(raptor.arrivals().back());
}

}  // namespace

std::vector<Itinerary> find_itineraries(const JourneyQuestion& question, const ChangeRules& rules,
                                        const RunsAt& runs_at) {
    const std::shared_ptr<const Runs> runs = runs_at(question.time, question.direction);
    const Seconds start = runs->elapsed(question.time);
    Raptor raptor{*runs, rules};
    raptor.reset(question.end_stops[opposite(question.direction)]);
    raptor.search(start, question.end_stops[question.direction],
                  start + question.on_foot.value_or(kLongestJourney + Seconds{1}));

    std::vector<Itinerary> found;
    const std::span<const Raptor::Arrival> arrivals = raptor.arrivals();
    if (question.on_foot && (arrivals.empty() || arrivals.front().rides > 1))
        found.push_back({.walks{*question.on_foot}});
    for (const Raptor::Arrival& arrival : arrivals)
        found.push_back(tightest(question, rules, runs_at, runs->time(arrival.time), arrival.rides));
    return found;
}

}  // namespace chemin::transit
