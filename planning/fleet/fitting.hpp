#pragma once

#include "planning/fleet/draft.hpp"

// Whether a task fits into a tour, in constant time.
namespace chemin::fleet {

/// When a vehicle that leaves `from` at `time` can leave the task. At least `kNever` if it is late.
inline Duration leave_after(const VehicleType& type, LocationId from, Duration time, const Task& task,
                            LocationId place) {
    return task.windows.first_start(time + type.travel.time(from, place, time)) +
           task.stay_of(type.vehicle.crew).between(from, place);
}

/// Whether `amount` fits on top of one of the loads of the leg after `visit`.
inline bool fits_on(const Tour& tour, std::size_t visit, std::int64_t Load::*load, const Amount& amount) {
    for (std::size_t d = 0; d < amount.size(); ++d) {
        if (tour.load(visit, d).*load + amount[d] > tour.type().vehicle.capacity[d]) return false;
    }
    return true;
}

/// As far as the tour's own sums tell, which is all for a plain one.
inline bool job_fits(const Model& model, const Task& job, const Insertion& candidate) {
    const Tour& tour = *candidate.tour;
    const std::size_t i = candidate.index;
    const LocationId from = tour.visits()[i - 1].place;
    if (model.has_load_peaks && !job.is_on_board &&
        !(fits_on(tour, i - 1, &Load::peak_until, job.delivery) && fits_on(tour, i - 1, &Load::peak_from, job.pickup)))
        return false;
    if (tour.type().vehicle.underway && job.is_loaded_at_depot() &&
        std::ranges::all_of(tour.visits().subspan(1, i - 1), [](const Visit& visit) { return visit.task.valid(); }))
        return false;
    if (model.has_deadlines) {
        const Duration leave = std::max(tour.slacks()[i - 1].leave, job.release);
        return tour.reaches(candidate.place, leave_after(tour.type(), from, leave, job, candidate.place), i);
    }
    const Travel& travel = tour.type().travel;
    return !model.has_gaps ||
           travel.time(from, candidate.place, {}) + travel.time(candidate.place, tour.visits()[i].place, {}) < kNever;
}

}  // namespace chemin::fleet
