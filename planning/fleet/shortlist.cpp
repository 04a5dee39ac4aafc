#include "planning/fleet/shortlist.hpp"

#include "planning/fleet/fitting.hpp"

namespace chemin::fleet {

void Shortlist::settle(TaskId order, std::size_t most_ratings, Insertion& best, Rating& rating) {
    const Task& task = model_.task(order);
    const bool collects = task.kind == Task::Kind::pickup && model_.task(delivery_of(order)).collects_on_delivery();
    std::ranges::make_heap(entries_, std::greater{});
    while (most_ratings > 0 && !entries_.empty() && entries_.front().cost < best.cost - 1e-9) {
        std::ranges::pop_heap(entries_, std::greater{});
        const Entry entry = entries_.back();
        entries_.pop_back();
        Insertion candidate = candidates_[entry.candidate];
        if (entry.stage == Stage::raw && !job_fits(model_, task, candidate)) continue;
        if (const double more = entry.stage == Stage::guessed ? 0 : guess_cost_of_time(order, candidate); more > 0) {
            entries_.push_back({entry.cost + more, entry.candidate, Stage::guessed});
            std::ranges::push_heap(entries_, std::greater{});
            continue;
        }
        const Tour& tour = *candidate.tour;
        candidate.cost = list_stops(order, candidate);
        if ((tour.type().has_trips || collects) &&
            !draft_.scheduler().checker().keeps_loads(tour.type().vehicle, stops_))
            continue;
        --most_ratings;
        const Rating found = draft_.scheduler().rate_times(tour.id(), stops_);
        candidate.cost += found.cost - tour.rating.cost + draft_.cost_of_ending(found.end);
        if (!found.breach && candidate.cost < best.cost) std::tie(best, rating) = std::pair{candidate, found};
    }
    entries_.clear();
    candidates_.clear();
}

double Shortlist::list_stops(TaskId order, const Insertion& candidate) {
    const Tour& tour = *candidate.tour;
    const VehicleType& type = tour.type();
    tour.list_stops(stops_);
    double cost = tour.empty() ? type.vehicle.rates.fixed + type.costs(type.vehicle.start, type.vehicle.end) : 0;
    candidate.for_each_stop(model_.problem, order, [&](std::size_t index, Stop stop) {
        const LocationId from = tour.visits()[index - 1].place;
        const LocationId to = index <= stops_.size() ? stops_[index - 1].place : type.vehicle.end;
        cost += type.costs(from, stop.place) + type.costs(stop.place, to) - type.costs(from, to);
        stops_.insert(stops_.begin() + static_cast<std::ptrdiff_t>(index - 1), stop);
    });
    return cost;
}

/// By the time that the order adds, on the low side. Infinite if that is plainly more than the vehicle has.
double Shortlist::guess_cost_of_time(TaskId order, const Insertion& candidate) const {
    const Task& task = model_.task(order);
    const Tour& tour = *candidate.tour;
    const Vehicle& vehicle = tour.type().vehicle;
    const Travel& travel = tour.type().travel;
    const std::span<const Visit> visits = tour.visits();
    Duration driving = tour.empty() ? travel.usual_time(vehicle.start, vehicle.end) : Duration{};
    Duration staying;
    std::size_t later_index = 0;
    LocationId later_place;
    candidate.for_each_stop(model_.problem, order, [&](std::size_t index, Stop stop) {
        const LocationId from = visits[index - 1].place;
        const LocationId to = index == later_index ? later_place : visits[index].place;
        driving +=
            travel.usual_time(from, stop.place) + travel.usual_time(stop.place, to) - travel.usual_time(from, to);
        staying += stop.task.valid() ? model_.task(stop.task).stay_of(vehicle.crew).service : vehicle.reloading.service;
        later_index = index;
        later_place = stop.place;
    });
    const Rating& now = tour.rating;
    if (now.breach) return 0;
    const Duration added = driving + staying;
    Duration day = now.busy + added;
    for (const Break& pause : vehicle.breaks) day += pause.service;
    if (now.travel + driving > vehicle.max_travel_time ||
        day > std::min(vehicle.max_duration, vehicle.shift.close - vehicle.shift.open))
        return HUGE_VAL;
    const Objective& objective = model_.problem.objective;
    double cost = vehicle.rates.per_task_hour * hours(staying) +
                  vehicle.rates.per_waiting_hour * hours(std::max(now.waited - added, Duration{})) +
                  cost_of_balance(objective, now.busy + added) - cost_of_balance(objective, now.busy) +
                  draft_.cost_of_ending(vehicle.shift.open + day);
    if (task.due < kNever && model_.has_deadlines)
        cost += task.per_late_hour * hours(std::max(tour.slacks()[candidate.index - 1].leave - task.due, Duration{}));
    return cost;
}

}  // namespace chemin::fleet
