#pragma once

#include "planning/fleet/schedule.hpp"
#include "planning/fleet/tour.hpp"
#include "planning/random.hpp"

namespace chemin::fleet {

/// Where an order goes. Each of its tasks comes before the visit that now has that index.
struct Insertion {
    double cost = 0;
    Tour* tour = nullptr;
    std::size_t index = 0;
    std::size_t delivery_index = 0;  ///< Only for a shipment.
};

/// Finds the cheapest place for an order. It overlooks one in a hundred (SISR's *blinks*), which varies the greed.
class InsertionFinder {
public:
    /// The arguments must outlive it.
    InsertionFinder(const Model& model, Random& random) : model_{model}, random_{random}, scheduler_{model.problem} {}

    /// Replaces `best` if the tour has a cheaper place that breaks no rule.
    void improve(Insertion& best, Tour& tour, TaskId order) {
        if (!has_room(tour, order)) return;
        model_.is_shipment(order) ? improve_for_shipment(best, tour, order) : improve_for_job(best, tour, order);
    }

    /// For a tour that has lost tasks.
    bool is_sound(const Tour& tour);

private:
    /// Most tours are full, so this is asked most.
    bool has_room(const Tour& tour, TaskId order) const {
        const Vehicle& vehicle = tour.type().vehicle;
        const Task& task = model_.task(order);
        for (std::size_t d = 0; d < task.delivery.size(); ++d) {
            if (tour.departing(d) + task.delivery[d] > vehicle.capacity[d]) return false;
        }
        return tour.type().can_serve[order] != 0 &&
               tour.task_count() + (task.kind == Task::Kind::job ? 1 : 2) <= vehicle.max_tasks;
    }

    void improve_for_job(Insertion& best, Tour& tour, TaskId job);
    void improve_for_shipment(Insertion& best, Tour& tour, TaskId pickup);
    void place_delivery(Insertion& best, Insertion candidate, TaskId pickup, Duration leave);
    void offer(Insertion& best, const Insertion& candidate, TaskId order);
    bool keeps_limits(const Insertion& candidate, TaskId order) const;
    bool keeps_breaks(const Insertion& candidate, TaskId order);

    const Model& model_;
    Random& random_;
    Scheduler scheduler_;
    std::vector<TaskId> tasks_;
};

}  // namespace chemin::fleet
