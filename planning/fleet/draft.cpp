#include "planning/fleet/draft.hpp"

namespace chemin::fleet {

Draft::Draft(const Model& model) : model_{model}, scheduler_{model.problem} {}

void Draft::load(const Solution& solution) {
    tours_.clear();
    tours_.reserve(solution.routes.size());
    seats_.assign(model_.problem.tasks.size(), {});
    is_unserved_.assign(model_.problem.tasks.size(), 0);
    idle_of_type_.assign(model_.types.size(), {});
    tasks_ = unserved_ = solution.unserved;
    score_ = {};
    for (const TaskId order : unserved_) {
        is_unserved_[order] = 1;
        count_unserved(order, 1);
    }
    for (const Solution::Route& route : solution.routes) {
        Tour& tour = tours_.emplace_back(model_, route.vehicle);
        tour.assign(route.stops);
        rate(tour);
        seat_tasks(tour);
        for (const Stop& stop : route.stops) {
            if (stop.task.valid()) tasks_.push_back(stop.task);
        }
        if (tour.empty()) idle_of_type_[model_.type_of[tour.id()]].push_back(&tour);
        score_.cost += tour.cost();
    }
    finish_ = model_.first_start;
    find_finish();
    busy_tours_ = solution.busy_vehicles();
    knows_idle_tours_ = false;
    is_touched_.assign(tours_.size(), 0);
    is_unlike_best_.assign(tours_.size(), 0);
    unlike_best_.clear();
    best_ = solution;
    best_.score = committed_ = score_;
    best_.finish_cost = finish_cost();
}

Solution Draft::solution() const {
    Solution now{.unserved = unserved_, .score = score_, .finish_cost = finish_cost()};
    for (const Tour& tour : tours_) tour.list_stops(now.routes.emplace_back(Solution::Route{tour.id()}).stops);
    return now;
}

std::span<Tour* const> Draft::idle_tours() {
    if (std::exchange(knows_idle_tours_, true)) return idle_tours_;
    idle_tours_.clear();
    for (const std::vector<Tour*>& idle : idle_of_type_) {
        if (!idle.empty()) idle_tours_.push_back(idle.back());
    }
    return idle_tours_;
}

void Draft::change(Tour& tour, auto edit) {
    if (!is_touched(tour)) {
        is_touched_[index_of(tour)] = 1;
        if (touched_.size() == originals_.size()) {
            originals_.push_back(tour);
        } else {
            originals_[touched_.size()] = tour;
        }
        touched_.push_back(&tour);
    }
    const bool was_empty = tour.empty();
    const bool was_last = tour.rating.end >= finish_;
    score_.cost -= tour.cost();
    edit();
    score_.cost += tour.cost();
    if (was_last || tour.rating.end > finish_) find_finish();
    if (tour.empty() == was_empty) return;
    std::vector<Tour*>& idle = idle_of_type_[model_.type_of[tour.id()]];
    if (was_empty) {
        idle.erase(std::find(idle.rbegin(), idle.rend(), &tour).base() - 1);
        ++busy_tours_;
    } else {
        idle.push_back(&tour);
        --busy_tours_;
    }
    knows_idle_tours_ = false;
}

void Draft::find_finish() {
    if (model_.problem.objective.finish == 0) return;
    score_.cost -= finish_cost();
    finish_ = model_.first_start;
    for (const Tour& tour : tours_) finish_ = std::max(finish_, tour.rating.end);
    score_.cost += finish_cost();
}

void Draft::rate(Tour& tour) {
    if (tour.type().is_plain) return;
    tour.list_stops(stops_);
    // A parcel that is no longer delivered stays on board, so even a tour that loses tasks may get too full.
    tour.rating = tour.empty()                   ? Rating{}
                  : tour.type().vehicle.underway ? scheduler_.rate(tour.id(), stops_)
                                                 : scheduler_.rate_times(tour.id(), stops_);
}

void Draft::seat_tasks(const Tour& tour, std::size_t first) {
    const std::span<const Visit> visits = tour.visits();
    const auto index = static_cast<std::uint32_t>(index_of(tour));
    for (auto i = static_cast<std::uint32_t>(first); i + 1 < visits.size(); ++i) {
        if (visits[i].task.valid()) seats_[visits[i].task] = {index, i};
    }
}

void Draft::mark(TaskId order) {
    seats_[order].tour = Seat::kNone;
    if (model_.has_shipments && model_.problem.is_shipment(order)) seats_[delivery_of(order)].tour = Seat::kNone;
}

void Draft::take_out(Tour& tour) {
    change(tour, [&] {
        tour.erase_if([&](TaskId task) { return seats_[task].tour == Seat::kNone; });
        if (tour.reload_count() > 0) {
            tour.list_stops(stops_);
            drop_empty_trips(tour.type().vehicle, stops_);
            if (stops_.size() < tour.stop_count()) tour.assign(stops_);
        }
        rate(tour);
    });
    seat_tasks(tour);
}

void Draft::insert(const Insertion& insertion, TaskId order, const Rating& rating) {
    Tour& tour = *insertion.tour;
    change(tour, [&] {
        insertion.for_each_stop(model_.problem, order, [&](std::size_t index, Stop stop) { tour.insert(index, stop); });
        if (!tour.type().is_plain) tour.rating = rating;
    });
    seat_tasks(tour, insertion.index);
}

void Draft::assign(Tour& tour, std::span<const Stop> stops) {
    change(tour, [&] {
        tour.assign(stops);
        rate(tour);
    });
    seat_tasks(tour);
}

void Draft::count_unserved(TaskId order, int sign) {
    score_.shortfall += sign * model_.worth(order);
    score_.cost += sign * model_.task(order).prize.value_or(0);
}

void Draft::retry(TaskId order) {
    is_unserved_[order] = 0;
    retried_.push_back(order);
    count_unserved(order, -1);
}

void Draft::give_up(TaskId order) {
    given_up_.push_back(order);
    count_unserved(order, 1);
}

void Draft::commit() {
    if (!retried_.empty()) std::erase_if(unserved_, [&](TaskId order) { return !is_unserved(order); });
    for (const TaskId order : given_up_) {
        is_unserved_[order] = 1;
        unserved_.push_back(order);
    }
    for (const Tour* tour : touched_) {
        is_touched_[index_of(*tour)] = 0;
        if (std::exchange(is_unlike_best_[index_of(*tour)], 1) == 0) unlike_best_.push_back(index_of(*tour));
    }
    touched_.clear();
    retried_.clear();
    given_up_.clear();
    committed_ = score_;
    if (score_ >= best_.score) return;
    for (const std::size_t index : unlike_best_) {
        tours_[index].list_stops(best_.routes[index].stops);
        is_unlike_best_[index] = 0;
    }
    unlike_best_.clear();
    best_.unserved = unserved_;
    best_.score = score_;
    best_.finish_cost = finish_cost();
}

void Draft::undo() {
    for (const TaskId order : retried_) {
        mark(order);
        is_unserved_[order] = 1;
    }
    for (std::size_t i = 0; i < touched_.size(); ++i) {
        Tour& tour = *touched_[i];
        change(tour, [&] { std::swap(tour, originals_[i]); });
        seat_tasks(tour);
        is_touched_[index_of(tour)] = 0;
    }
    touched_.clear();
    retried_.clear();
    given_up_.clear();
    score_ = committed_;
}

}  // namespace chemin::fleet
