#include "routing/transit/raptor.hpp"

namespace chemin::transit {
namespace {

constexpr std::uint32_t kNotQueued = std::numeric_limits<std::uint32_t>::max();

/// The first of the `count` runs that leaves at `ready` or later, or `count`. `times` points at the call of the first
/// run.
std::uint32_t first_run_from(const CallTimes* times, std::size_t stride, std::uint32_t count, Seconds ready) {
    std::uint32_t first = 0;
    for (; count > 1; count -= count / 2)
        first += times[(first + count / 2 - 1) * stride].departure < ready ? count / 2 : 0;
    return first + (times[first * stride].departure < ready ? 1 : 0);
}

}  // namespace

Raptor::Raptor(const Runs& runs, const ChangeRules& rules)
    : runs_{runs},
      rules_{rules},
      newly_ready_{rules.timetable.stops.size()},
      newly_alighted_{newly_ready_},
      improved_{newly_ready_},
      first_calls_(runs.routes().size(), kNotQueued) {}

void Raptor::reset(std::span<const Walk> to_goal) {
    round_count_ = 0;
    open_round(0);
    arrivals_.clear();
    to_goal_.assign(rules_.timetable.stops.size(), kNever);
    for (const Walk& walk : to_goal) to_goal_[walk.stop] = std::min(to_goal_[walk.stop], walk.time);
}

void Raptor::open_round(std::size_t round) {
    if (round < round_count_) return;
    const std::size_t stop_count = rules_.timetable.stops.size();
    WorkLimit::spend(stop_count / 64);
    rounds_.resize(std::max(rounds_.size(), ++round_count_));
    Round& own = rounds_[round];
    for (const auto label : {&Round::alighted, &Round::ready}) {
        if (round == 0) (own.*label).assign(stop_count, kNever);
        if (round > 0) own.*label = rounds_[round - 1].*label;
    }
    own.ridden.resize(stop_count);
    own.walked.resize(stop_count);
}

void Raptor::search(Seconds start, std::span<const Walk> first_stops, Seconds bound) {
    bound_ = bound;
    improved_.clear();
    newly_ready_.clear();
    for (const Walk& walk : first_stops) {
        if (start + walk.time < std::min(bound_, rounds_[0].ready[walk.stop]))
            make_ready(0, walk.stop, start + walk.time, {{}, walk.time});
    }
    for (std::size_t round = 1; !newly_ready_.stops().empty(); ++round) {
        open_round(round);
        scan_routes(round);
        if (round == rules_.max_rides) break;
        change(round);
    }
}

void Raptor::scan_routes(std::size_t round) {
    for (const StopId stop : newly_ready_.stops()) {
        for (const auto& [route, call] : runs_.boardings(stop)) {
            if (first_calls_[route] == kNotQueued) queued_routes_.push_back(route);
            first_calls_[route] = std::min(first_calls_[route], call);
        }
    }
    newly_alighted_.clear();
    for (const RouteId route : queued_routes_) scan_route(round, route, std::exchange(first_calls_[route], kNotQueued));
    queued_routes_.clear();
    newly_ready_.clear();
}

void Raptor::scan_route(std::size_t round, RouteId id, std::uint32_t first_call) {
    const Runs::Route& route = runs_.routes()[id];
    const std::span<const Runs::Halt> halts = runs_.halts(route);
    const CallTimes* const times = runs_.times(route);
    const std::size_t stride = halts.size();
    const IdVector<StopId, Seconds>& ready = rounds_[round - 1].ready;
    const IdVector<StopId, Seconds>& alighted = rounds_[round].alighted;
    WorkLimit::spend(stride / 16 + 1);
    Boarded ride{id, route.run_count};
    for (std::uint32_t call = first_call; call < stride; ++call) {
        const auto [stop, may_board, may_alight] = halts[call];
        if (ride.run < route.run_count && may_alight) {
            const Seconds arrival = times[ride.run * stride + call].arrival;
            ride.alight = call;
            if (arrival < std::min(alighted[stop], bound_)) alight(round, stop, arrival, ride);
        }
        // From any other stop, an earlier round or search has caught the same run.
        if (!newly_ready_.has(stop) || !may_board || ride.run == 0 ||
            times[(ride.run - 1) * stride + call].departure < ready[stop])
            continue;
        const bool is_next = ride.run == 1 || times[(ride.run - 2) * stride + call].departure < ready[stop];
        ride.run = is_next ? ride.run - 1 : first_run_from(times + call, stride, ride.run, ready[stop]);
        ride.board = call;
    }
}

void Raptor::alight(std::size_t round, StopId stop, Seconds time, Boarded ride) {
    if (time < alighting(stop)) improved_.add(stop);
    for (std::size_t later = round; later < round_count_ && time < rounds_[later].alighted[stop]; ++later)
        rounds_[later].alighted[stop] = time;
    rounds_[round].ridden[stop] = ride;
    newly_alighted_.add(stop);
    if (time + to_goal_[stop] >= bound_) return;
    bound_ = time + to_goal_[stop];
    if (!arrivals_.empty() && arrivals_.back().rides == round) arrivals_.pop_back();
    arrivals_.push_back({round, {stop, to_goal_[stop]}, bound_});
}

void Raptor::change(std::size_t round) {
    const Seconds* const ready = rounds_[round].ready.data();
    const Seconds least = rules_.least_change.value_or(Seconds{});
    for (const StopId stop : newly_alighted_.stops()) {
        const Seconds time = rounds_[round].alighted[stop];
        if (time + least >= bound_) continue;
        const Seconds own = rules_.timetable.stops[stop].change_time;
        const Seconds here = time + (own == kNever ? kNever : rules_.least_change.value_or(own));
        if (here < std::min(ready[stop.value], bound_)) make_ready(round, stop, here, {stop, {}});
        if (rules_.max_walk == Seconds{}) continue;

        const Seconds longest = std::min(rules_.max_walk, bound_ - time - Seconds{1});
        const std::span<const Walk> walks = rules_.links.changes(rules_.streets, stop, runs_.direction());
        WorkLimit::spend(walks.size() / 64);
        for (const Walk& walk : walks) {
            if (walk.time > longest) break;
            const Seconds there = time + std::max(walk.time, least);
            if (there < ready[walk.stop.value]) make_ready(round, walk.stop, there, {stop, walk.time});
        }
    }
}

void Raptor::make_ready(std::size_t round, StopId stop, Seconds time, Walk from) {
    for (std::size_t later = round; later < round_count_ && time < rounds_[later].ready[stop]; ++later)
        rounds_[later].ready[stop] = time;
    rounds_[round].walked[stop] = from;
    newly_ready_.add(stop);
}

std::size_t Raptor::first_round_with(IdVector<StopId, Seconds> Round::*label, StopId stop, std::size_t last) const {
    while (last > 0 && (rounds_[last - 1].*label)[stop] == (rounds_[last].*label)[stop]) --last;
    return last;
}

Itinerary Raptor::itinerary(const Arrival& arrival) const {
    const bool is_forward = runs_.direction() == Direction::forward;
    Itinerary found{.walks{arrival.last_walk.time}};
    std::size_t round = arrival.rides;
    for (StopId stop = arrival.last_walk.stop; stop.valid();) {
        round = first_round_with(&Round::alighted, stop, round);
        const Boarded& ride = rounds_[round].ridden[stop];
        const Runs::Route& route = runs_.routes()[ride.route];
        const std::uint32_t last_call = route.call_count - 1;
        found.rides.push_back({route.pattern, runs_.run(route, ride.run),
                               is_forward ? ride.board : last_call - ride.alight,
                               is_forward ? ride.alight : last_call - ride.board});
        const StopId boarded_at = runs_.halts(route)[ride.board].stop;
        round = first_round_with(&Round::ready, boarded_at, round - 1);
        found.walks.push_back(rounds_[round].walked[boarded_at].time);
        stop = rounds_[round].walked[boarded_at].stop;
    }
    if (is_forward) {
        std::ranges::reverse(found.rides);
        std::ranges::reverse(found.walks);
    }
    return found;
}

}  // namespace chemin::transit
