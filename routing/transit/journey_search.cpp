#include "routing/transit/journey_search.hpp"

namespace chemin::transit {

/// The first vehicle that can be caught often only leads to a wait. So this searches back from the other end of a
/// journey, for the same number of rides. It finds nothing only if a walk is rounded otherwise in that direction.
std::optional<Itinerary> JourneySearch::tightest(const JourneyQuestion& question, Time end, std::size_t rides) {
    const Direction back = opposite(question.direction);
    const std::shared_ptr<const Runs> runs = runs_at_(end, back);
    const SearchClock clock = runs->clock();
    raptor_.aim(*runs, {rules_.changes, rules_.streets, rides}, question.end_stops[question.direction],
                question.is_between_stops);
    raptor_.search(clock.elapsed(end), question.end_stops[back], clock.elapsed(question.time) + Seconds{1});
    if (raptor_.arrivals().empty()) return std::nullopt;
    return question.itinerary(raptor_.rides(raptor_.arrivals().back().last));
}

/// Moves the change between two runs to where it needs the least walking.
void JourneySearch::walk_least(Ride& before, Ride& after) const {
    const Changes& changes = rules_.changes;
    if (after.stays_seated || before.to() == after.from()) return;
    const Array<Stop, StopId>& stops = changes.timetable().stops;
    // A little above the fastest walk downhill.
    const double metres_per_second = 2 / changes.options().pace;
    const Plane plane{stops[before.to()].location};
    Seconds least = changes.between(rules_.streets, before, after).walk.time;
    const auto may_use = [&](const Call& call, std::uint16_t Call::*is_allowed) {
        return call.*is_allowed != 0 && runs_->selection().leaves_open(changes.timetable(), call.stop);
    };
    Ride off = before;
    Ride on = after;
    for (off.alight = off.board + 1; off.alight < off.run.calls.size(); ++off.alight) {
        if (!may_use(off.run.calls[off.alight], &Call::may_alight)) continue;
        for (on.board = on.alight; on.board-- > 0 && on.departure() >= off.arrival();) {
            if (plane.distance(stops[off.to()].location, stops[on.from()].location) >
                    metres_per_second * least.count() ||
                !may_use(on.run.calls[on.board], &Call::may_board))
                continue;
            const Changes::Change change = changes.between(rules_.streets, off, on);
            const bool is_better = change.walk.time < least || (off.to() == on.from() && before.to() != after.from());
            if (!is_better || off.arrival() + change.time > on.departure()) continue;
            least = change.walk.time;
            before.alight = off.alight;
            after.board = on.board;
        }
    }
}

std::vector<Itinerary> JourneySearch::best(const JourneyQuestion& question) {
    runs_ = runs_at_(question.time, question.direction);
    const SearchClock clock = runs_->clock();
    const Seconds start = clock.elapsed(question.time);
    raptor_.aim(*runs_, rules_, question.end_stops[opposite(question.direction)], question.is_between_stops);
    raptor_.search(start, question.end_stops[question.direction], start + question.longest + Seconds{1});

    std::vector<Itinerary> found;
    for (const Raptor::Arrival& arrival : raptor_.arrivals())
        found.push_back(question.itinerary(raptor_.rides(arrival.last)));
    for (Itinerary& itinerary : found) {
        const Time end = question.direction == Direction::forward ? itinerary.arrival() : itinerary.departure();
        if (std::optional<Itinerary> tight = tightest(question, end, count_boardings(itinerary.rides)))
            itinerary = std::move(*tight);
        for (std::size_t i = 1; i < itinerary.rides.size(); ++i) walk_least(itinerary.rides[i - 1], itinerary.rides[i]);
    }
    return found;
}

}  // namespace chemin::transit
