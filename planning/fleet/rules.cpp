#include "planning/fleet/rules.hpp"

#include <utility>

namespace chemin::fleet {

void Loads::find(const Problem& problem, const Vehicle& vehicle, std::span<const Stop> stops) {
    dimensions_ = vehicle.capacity.size();
    loads_.resize((stops.size() + 1) * dimensions_);
    for (std::size_t d = 0; d < dimensions_; ++d) {
        // Forward for what comes on board on the way, and backward for what each trip brings from the depot.
        std::int64_t carried = vehicle.underway ? vehicle.underway->parcels[d] : 0;
        std::int64_t collected = vehicle.underway ? vehicle.underway->collected[d] : 0;
        loads_[d] = carried + collected;
        for (std::size_t i = 0; i < stops.size(); ++i) {
            if (!stops[i].task.valid()) {
                collected = 0;
            } else if (const Task& task = problem.tasks[stops[i].task]; task.kind == Task::Kind::job) {
                collected += task.pickup[d];
                carried -= task.is_on_board ? task.delivery[d] : 0;
            } else {
                carried += task.pickup[d] - task.delivery[d];
            }
            loads_[(i + 1) * dimensions_ + d] = carried + collected;
        }
        std::int64_t brought = 0;
        for (std::size_t i = stops.size(); i-- > 0;) {
            if (!stops[i].task.valid()) {
                brought = 0;
            } else if (const Task& task = problem.tasks[stops[i].task]; task.kind == Task::Kind::job) {
                brought += task.is_on_board ? 0 : task.delivery[d];
            }
            loads_[i * dimensions_ + d] += brought;
        }
    }
}

std::span<const Breach> RuleChecker::breaches(const Vehicle& vehicle, std::span<const Stop> stops) {
    breaches_.clear();
    const Travel travel = problem_.travel(vehicle);
    for (std::size_t i = 0; i <= stops.size(); ++i) {
        if (travel.usual_time(i > 0 ? stops[i - 1].place : vehicle.start,
                              i < stops.size() ? stops[i].place : vehicle.end) >= kNever)
            breaches_.push_back({Rule::road, i + 1});
    }
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (stops[i].task.valid() && !std::ranges::includes(vehicle.skills, problem_.tasks[stops[i].task].skills))
            breaches_.push_back({Rule::skills, i + 1});
    }
    check_order(stops);
    check_loads(vehicle, stops);
    for (std::size_t i = 0, tasks = 0; i < stops.size(); ++i) {
        if (stops[i].task.valid() && ++tasks > vehicle.max_tasks) breaches_.push_back({Rule::max_tasks, i + 1});
    }
    return breaches_;
}

bool RuleChecker::keeps_loads(const Vehicle& vehicle, std::span<const Stop> stops) {
    breaches_.clear();
    check_loads(vehicle, stops);
    return breaches_.empty();
}

void RuleChecker::check_order(std::span<const Stop> stops) {
    open_pickups_.clear();
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (!stops[i].task.valid()) continue;
        const Task& task = problem_.tasks[stops[i].task];
        const auto is_its_pickup = [&](std::size_t pickup) { return delivery_of(stops[pickup].task) == stops[i].task; };
        const auto is_missing = [&](TaskId job) { return std::ranges::count(stops.first(i), job, &Stop::task) == 0; };
        if (task.kind == Task::Kind::pickup) open_pickups_.push_back(i);
        if ((task.kind == Task::Kind::delivery && std::erase_if(open_pickups_, is_its_pickup) == 0) ||
            std::ranges::any_of(task.after, is_missing))
            breaches_.push_back({Rule::precedence, i + 1});
    }
    for (const std::size_t pickup : open_pickups_) breaches_.push_back({Rule::precedence, pickup + 1});
}

void RuleChecker::check_loads(const Vehicle& vehicle, std::span<const Stop> stops) {
    for (std::size_t i = 0, reloads = 0; i < stops.size(); ++i) {
        if (stops[i].task.valid()
                ? vehicle.underway && reloads == 0 && problem_.tasks[stops[i].task].is_loaded_at_depot()
                : ++reloads > vehicle.reloading.most ||
                      std::ranges::count(vehicle.reloading.depots, stops[i].place) == 0)
            breaches_.push_back({Rule::reload, i + 1});
    }
    loads_.find(problem_, vehicle, stops);
    for (std::size_t leg = 0; leg <= stops.size(); ++leg) {
        if (!loads_.is_within(leg, vehicle.capacity)) breaches_.push_back({Rule::capacity, leg});
    }
}

void drop_empty_trips(const Vehicle& vehicle, Stops& stops) {
    std::size_t kept = 0;
    for (const Stop stop : stops) {
        if (stop.task.valid() || (kept > 0 ? stops[kept - 1].task.valid() : vehicle.underway.has_value()))
            stops[kept++] = stop;
    }
    stops.resize(kept > 0 && !stops[kept - 1].task.valid() ? kept - 1 : kept);
}

void drop_order(const Problem& problem, const Vehicle& vehicle, Stops& stops, std::size_t visit,
                std::vector<TaskId>& dropped) {
    const auto culprit = stops.begin() + std::clamp<std::ptrdiff_t>(visit, 1, std::ssize(stops)) - 1;
    const std::size_t first = dropped.size();
    if (culprit->task.valid()) {
        dropped.push_back(problem.order_of(culprit->task));
    } else {
        stops.erase(culprit);
    }
    const auto is_dropped = [&](TaskId id) {
        return std::ranges::count(std::span{dropped}.subspan(first), problem.order_of(id)) > 0;
    };
    for (const Stop& stop : stops) {
        if (stop.task.valid() && !is_dropped(stop.task) &&
            std::ranges::any_of(problem.tasks[stop.task].after, is_dropped))
            dropped.push_back(stop.task);
    }
    std::erase_if(stops, [&](const Stop& stop) { return stop.task.valid() && is_dropped(stop.task); });
    drop_empty_trips(vehicle, stops);
}

}  // namespace chemin::fleet
