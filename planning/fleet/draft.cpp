#include "planning/fleet/draft.hpp"

namespace chemin::fleet {

void Draft::load(const Solution& solution) {
    tours_.clear();
    tours_.reserve(solution.routes.size());
    tour_of_.assign(model_.problem.tasks.size(), nullptr);
    is_unserved_.assign(model_.problem.tasks.size(), 0);
    tasks_ = unserved_ = solution.unserved;
    score_ = {};
    for (const TaskId order : unserved_) {
        is_unserved_[order] = 1;
        score_.shortfall += model_.worth(order);
    }
    for (const Solution::Route& route : solution.routes) {
        Tour& tour = tours_.emplace_back(model_, route.vehicle);
        tour.assign(route.tasks);
        adopt_tasks(tour);
        tasks_.insert(tasks_.end(), route.tasks.begin(), route.tasks.end());
        score_.cost += tour.cost();
    }
    busy_tours_ = solution.busy_vehicles();
    knows_idle_tours_ = false;
    is_touched_.assign(tours_.size(), 0);
    is_unlike_best_.assign(tours_.size(), 0);
    unlike_best_.clear();
    best_ = solution;
    best_.score = committed_ = score_;
}

Solution Draft::solution() const {
    Solution now{.unserved = unserved_, .score = score_};
    for (const Tour& tour : tours_) tour.list_tasks(now.routes.emplace_back(Solution::Route{tour.id()}).tasks);
    return now;
}

std::span<Tour* const> Draft::idle_tours() {
    if (std::exchange(knows_idle_tours_, true)) return idle_tours_;
    idle_tours_.clear();
    std::vector<bool> is_listed(model_.types.size());
    for (Tour& tour : tours_) {
        if (!tour.empty() || is_listed[model_.type_of[tour.id()].value]) continue;
        is_listed[model_.type_of[tour.id()].value] = true;
        idle_tours_.push_back(&tour);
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
    score_.cost -= tour.cost();
    edit();
    score_.cost += tour.cost();
    if (tour.empty() == was_empty) return;
    was_empty ? ++busy_tours_ : --busy_tours_;
    knows_idle_tours_ = false;
}

void Draft::adopt_tasks(Tour& tour) {
    for (const Visit& visit : tour.visits().subspan(1, tour.task_count())) tour_of_[visit.task] = &tour;
}

void Draft::mark(TaskId order) {
    tour_of_[order] = nullptr;
    if (model_.is_shipment(order)) tour_of_[delivery_of(order)] = nullptr;
}

void Draft::take_out(Tour& tour) {
    change(tour, [&] { tour.erase_if([&](TaskId task) { return tour_of_[task] == nullptr; }); });
}

void Draft::insert(const Insertion& insertion, TaskId order) {
    Tour& tour = *insertion.tour;
    change(tour, [&] {
        tour.insert(insertion.index, order);
        tour_of_[order] = &tour;
        if (!model_.is_shipment(order)) return;
        tour.insert(insertion.delivery_index + 1, delivery_of(order));
        tour_of_[delivery_of(order)] = &tour;
    });
}

void Draft::assign(Tour& tour, std::span<const TaskId> tasks) {
    change(tour, [&] { tour.assign(tasks); });
    adopt_tasks(tour);
}

void Draft::retry(TaskId order) {
    is_unserved_[order] = 0;
    retried_.push_back(order);
    score_.shortfall -= model_.worth(order);
}

void Draft::give_up(TaskId order) {
    given_up_.push_back(order);
    score_.shortfall += model_.worth(order);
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
        tours_[index].list_tasks(best_.routes[index].tasks);
        is_unlike_best_[index] = 0;
    }
    unlike_best_.clear();
    best_.unserved = unserved_;
    best_.score = score_;
}

void Draft::undo() {
    for (const TaskId order : retried_) {
        mark(order);
        is_unserved_[order] = 1;
    }
    for (std::size_t i = 0; i < touched_.size(); ++i) {
        Tour& tour = *touched_[i];
        change(tour, [&] { std::swap(tour, originals_[i]); });
        adopt_tasks(tour);
        is_touched_[index_of(tour)] = 0;
    }
    touched_.clear();
    retried_.clear();
    given_up_.clear();
    score_ = committed_;
}

}  // namespace chemin::fleet
