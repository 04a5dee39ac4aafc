#include "planning/fleet/reasons.hpp"

#include "planning/fleet/schedule.hpp"
#include "planning/fleet/sides.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// The further down, the nearer a vehicle comes to serving an order.
enum class Obstacle : std::uint8_t {
    road,
    skills,
    size,
    depot,
    tasks,
    reach,
    windows,
    full,
    busy,
    predecessor,
    prize,
    user
};

constexpr auto kExplanations = std::to_array<std::pair<Reason, std::string_view>>({
    {Reason::no_road, "No vehicle has a way there and on to its end"},
    {Reason::no_such_skill, "No vehicle that can get there has all its skills"},
    {Reason::too_large, "It exceeds the capacity of each vehicle that may serve it"},
    {Reason::too_large, "No vehicle that may serve it can go back to a depot for its goods"},
    {Reason::too_large, "It exceeds the max_tasks of each vehicle that may serve it"},
    {Reason::no_time, "It lies beyond a limit on the time or the distance, for each vehicle that may serve it"},
    {Reason::no_time, "No vehicle can serve it within its time windows, the shift and the breaks"},
    {Reason::too_large, "The vehicles that could serve it are full"},
    {Reason::no_time, "The vehicles that could serve it have no time or distance left"},
    {Reason::no_predecessor, "A job that it must follow is not served"},
    {Reason::low_prize, "Serving it would cost more than its prize"},
    {Reason::not_planned, "It is among the steps of no vehicle"},
});

Obstacle obstacle_of(Rule rule) {
    switch (rule) {
        case Rule::road: return Obstacle::road;
        case Rule::skills: return Obstacle::skills;
        case Rule::capacity: return Obstacle::size;
        case Rule::max_tasks: return Obstacle::tasks;
        case Rule::reload: return Obstacle::depot;
        case Rule::delay: return Obstacle::windows;
        default: return Obstacle::reach;
    }
}

/// The room that a vehicle has left at its start and its end. No order of its tasks makes more.
struct Spare {
    std::size_t tasks;
    Amount delivery;
    Amount pickup;

    Spare(const Problem& problem, const Vehicle& vehicle, std::span<const Stop> served)
        : tasks{vehicle.max_tasks}, delivery{vehicle.capacity}, pickup{vehicle.capacity} {
        const bool may_reload =
            !vehicle.reloading.depots.empty() &&
            static_cast<std::size_t>(std::ranges::count(served, TaskId{}, &Stop::task)) < vehicle.reloading.most;
        for (const Stop& stop : served) {
            if (!stop.task.valid()) continue;
            const Task& task = problem.tasks[stop.task];
            --tasks;
            if (task.kind != Task::Kind::job || may_reload) continue;
            std::ranges::transform(delivery, task.delivery, delivery.begin(), std::minus{});
            std::ranges::transform(pickup, task.pickup, pickup.begin(), std::minus{});
        }
    }

    bool holds(const Task& task) const {
        if (task.kind != Task::Kind::job) return tasks >= 2;
        return tasks >= 1 && std::ranges::equal(task.delivery, delivery, std::less_equal{}) &&
               std::ranges::equal(task.pickup, pickup, std::less_equal{});
    }
};

/// The first rule that a vehicle breaks if it serves nothing but this order.
std::optional<Rule> broken_alone(const Problem& problem, Scheduler& scheduler, VehicleId id, TaskId order) {
    const Vehicle& vehicle = problem.vehicles[id];
    Stops alone;
    if (vehicle.underway && !vehicle.reloading.depots.empty() && problem.tasks[order].is_loaded_at_depot())
        alone.push_back({{}, vehicle.reloading.depots.front()});
    alone.push_back({order});
    if (problem.is_shipment(order)) alone.push_back({delivery_of(order)});
    choose_sides(problem, vehicle, alone);
    for (const Breach& breach : scheduler.checker().breaches(vehicle, alone)) {
        if (breach.rule != Rule::precedence) return breach.rule;
    }
    const std::optional<Breach> breach = scheduler.rate_times(id, alone).breach;
    return breach ? std::optional{breach->rule} : std::nullopt;
}

}  // namespace

std::vector<Unserved> explain_unserved(const Problem& problem, const Plan& plan, bool is_given) {
    IdVector<TaskId, bool> is_served(problem.tasks.size());
    IdVector<VehicleId, Spare> spares;
    for (const VehicleId vehicle : plan.ids()) {
        for (const Stop& stop : plan[vehicle]) {
            if (stop.task.valid()) is_served[stop.task] = true;
        }
        spares.emplace_back(problem, problem.vehicles[vehicle], plan[vehicle]);
    }
    std::vector<Unserved> unserved;
    Scheduler scheduler{problem};
    Obstacle last = Obstacle::user;
    for (const TaskId id : problem.tasks.ids()) {
        const Task& task = problem.tasks[id];
        if (is_served[id]) continue;
        // A delivery has the reason of its pickup.
        if (!is_given && task.kind != Task::Kind::delivery) {
            WorkLimit::spend(plan.size());
            last = Obstacle::road;
            for (const VehicleId vehicle : plan.ids()) {
                const Obstacle beside_others = spares[vehicle].holds(task) ? Obstacle::busy : Obstacle::full;
                if (beside_others <= last) continue;
                const std::optional<Rule> rule = broken_alone(problem, scheduler, vehicle, id);
                last = std::max(last, rule ? obstacle_of(*rule) : beside_others);
            }
            if (last == Obstacle::busy && task.prize) last = Obstacle::prize;
            if (last >= Obstacle::full &&
                !std::ranges::all_of(task.after, [&](TaskId job) -> bool { return is_served[job]; }))
                last = Obstacle::predecessor;
        }
        const auto& [reason, detail] = kExplanations.at(static_cast<std::size_t>(last));
        unserved.push_back({id, reason, detail});
    }
    return unserved;
}

}  // namespace chemin::fleet
