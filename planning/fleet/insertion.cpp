#include "planning/fleet/insertion.hpp"

namespace chemin::fleet {
namespace {

constexpr double kBlinkRate = 0.01;

double opening_cost(const Tour& tour) { return tour.empty() ? tour.type().vehicle.rates.fixed : 0; }

/// When a vehicle that leaves `from` at `time` can leave the task. At least `kNever` if it is late.
Duration leave_after(const Travel& travel, LocationId from, Duration time, const Task& task) {
    return task.windows.first_start(time + travel.time(from, task.place)) + task.stay_after(from);
}

bool reaches(const Travel& travel, LocationId from, Duration time, const Visit& next) {
    return time + travel.time(from, next.place) <= next.latest_from(from);
}

/// Whether `amount` fits on top of one of the loads of the leg after `visit`.
bool fits_on(const Tour& tour, std::size_t visit, std::int64_t Load::*load, const Amount& amount) {
    for (std::size_t d = 0; d < amount.size(); ++d) {
        if (tour.load(visit, d).*load + amount[d] > tour.type().vehicle.capacity[d]) return false;
    }
    return true;
}

}  // namespace

void InsertionFinder::improve_for_job(Insertion& best, Tour& tour, TaskId job) {
    const Task& task = model_.task(job);
    const Travel& travel = tour.type().travel;
    const LegCosts::Star star{tour.type().costs, task.place};
    const std::span<const Visit> visits = tour.visits();
    const double opening = opening_cost(tour);
    std::size_t first = 1;
    std::size_t end = visits.size();
    if (model_.has_deadlines) {
        const Duration soonest = task.windows.list.front().open + task.service;
        while (first < end && visits[first].latest[1] < soonest) ++first;
        while (end > first && visits[end - 2].leave > task.windows.list.back().close) --end;
    }
    for (std::size_t i = first; i < end; ++i) {
        const Visit& previous = visits[i - 1];
        const double cost = opening + star.via(previous.place, visits[i].place) - visits[i].cost;
        if (cost >= best.cost) continue;
        if (model_.has_deadlines &&
            !reaches(travel, task.place, leave_after(travel, previous.place, previous.leave, task), visits[i]))
            continue;
        if (model_.has_pickups && !(fits_on(tour, i - 1, &Load::peak_until, task.delivery) &&
                                    fits_on(tour, i - 1, &Load::peak_from, task.pickup)))
            continue;
        offer(best, {cost, &tour, i}, job);
    }
}

void InsertionFinder::improve_for_shipment(Insertion& best, Tour& tour, TaskId pickup) {
    const Task& task = model_.task(pickup);
    const LegCosts::Star star{tour.type().costs, task.place};
    const std::span<const Visit> visits = tour.visits();
    for (std::size_t i = 1; i < visits.size() && visits[i - 1].leave <= task.windows.list.back().close; ++i) {
        const Visit& previous = visits[i - 1];
        const double cost = opening_cost(tour) + star.via(previous.place, visits[i].place) - visits[i].cost;
        if (cost >= best.cost) continue;
        const Duration leave = leave_after(tour.type().travel, previous.place, previous.leave, task);
        if (leave < kNever) place_delivery(best, {cost, &tour, i}, pickup, leave);
    }
}

/// Carries the shipment along the tour, from the place of its pickup, for as long as time and room allow.
void InsertionFinder::place_delivery(Insertion& best, Insertion candidate, TaskId pickup, Duration leave) {
    const Tour& tour = *candidate.tour;
    const VehicleType& type = tour.type();
    const Task& delivery = model_.task(delivery_of(pickup));
    const LegCosts::Star star{type.costs, delivery.place};
    const std::span<const Visit> visits = tour.visits();
    const double with_pickup = candidate.cost;
    LocationId at = model_.task(pickup).place;
    for (std::size_t i = candidate.index; i < visits.size() && leave <= delivery.windows.list.back().close; ++i) {
        if (model_.has_pickups && !fits_on(tour, i - 1, &Load::now, delivery.delivery)) return;
        const Visit& next = visits[i];
        candidate.cost =
            with_pickup + star.via(at, next.place) - (i == candidate.index ? type.costs(at, next.place) : next.cost);
        candidate.delivery_index = i;
        if (candidate.cost < best.cost &&
            reaches(type.travel, delivery.place, leave_after(type.travel, at, leave, delivery), next))
            offer(best, candidate, pickup);
        if (model_.has_deadlines && next.task.valid())
            leave = leave_after(type.travel, at, leave, model_.task(next.task));
        at = next.place;
    }
}

void InsertionFinder::offer(Insertion& best, const Insertion& candidate, TaskId order) {
    if (!random_.chance(kBlinkRate) && keeps_limits(candidate, order) && keeps_breaks(candidate, order))
        best = candidate;
}

/// A leg without a way exceeds every limit on travel time, so this refuses it too.
bool InsertionFinder::keeps_limits(const Insertion& candidate, TaskId order) const {
    const Tour& tour = *candidate.tour;
    const auto added = [&](auto leg) {
        const auto between = [&](LocationId from, TaskId task, LocationId to) {
            return leg(from, model_.task(task).place) + leg(model_.task(task).place, to) - leg(from, to);
        };
        const auto place = [&](std::size_t index) { return tour.visits()[index].place; };
        auto sum = between(place(candidate.index - 1), order, place(candidate.index));
        if (tour.empty()) sum += leg(place(0), place(1));
        if (!model_.is_shipment(order)) return sum;
        const std::size_t index = candidate.delivery_index;
        return sum + between(index == candidate.index ? model_.task(order).place : place(index - 1), delivery_of(order),
                             place(index));
    };
    const VehicleType& type = tour.type();
    const std::optional<Length>& max_distance = type.vehicle.max_distance;
    return tour.travel_time() + added([&](LocationId from, LocationId to) { return type.travel.time(from, to); }) <=
               type.vehicle.max_travel_time &&
           (!max_distance ||
            tour.distance() + added([&](LocationId from, LocationId to) { return type.travel.length(from, to); }) <=
                *max_distance);
}

/// Any break may move when a task comes in, so the whole tour is scheduled anew. Few candidates get this far.
bool InsertionFinder::keeps_breaks(const Insertion& candidate, TaskId order) {
    const Tour& tour = *candidate.tour;
    if (tour.type().vehicle.breaks.empty()) return true;
    tour.list_tasks(tasks_);
    const auto before = [&](std::size_t visit) { return tasks_.begin() + static_cast<std::ptrdiff_t>(visit - 1); };
    if (model_.is_shipment(order)) tasks_.insert(before(candidate.delivery_index), delivery_of(order));
    tasks_.insert(before(candidate.index), order);
    return scheduler_.is_in_time(tour.id(), tasks_);
}

bool InsertionFinder::is_sound(const Tour& tour) {
    if (tour.empty()) return true;
    if (!tour.keeps_times_and_limits()) return false;
    if (tour.type().vehicle.breaks.empty()) return true;
    tour.list_tasks(tasks_);
    return scheduler_.is_in_time(tour.id(), tasks_);
}

}  // namespace chemin::fleet
