#include "planning/fleet/reasons.hpp"

#include "planning/fleet/schedule.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

/// The further down, the nearer a vehicle comes to serving an order.
enum class Obstacle : std::uint8_t { road, skills, size, tasks, reach, windows, full, busy };

constexpr auto kExplanations = std::to_array<std::pair<Reason, std::string_view>>({
    {Reason::no_road, "No vehicle has a way there and on to its end"},
    {Reason::no_such_skill, "No vehicle that can get there has all its skills"},
    {Reason::too_large, "It exceeds the capacity of each vehicle that may serve it"},
    {Reason::too_large, "It exceeds the max_tasks of each vehicle that may serve it"},
    {Reason::no_time, "It lies beyond the max_travel_time or max_distance of each vehicle that may serve it"},
    {Reason::no_time, "No vehicle can serve it within its time windows, the shift and the breaks"},
    {Reason::too_large, "The vehicles that could serve it are full"},
    {Reason::no_time, "The vehicles that could serve it have no time or distance left"},
});

Obstacle obstacle_of(Rule rule) {
    switch (rule) {
        case Rule::road: return Obstacle::road;
        case Rule::skills: return Obstacle::skills;
        case Rule::capacity: return Obstacle::size;
        case Rule::max_tasks: return Obstacle::tasks;
        case Rule::time: return Obstacle::windows;
        default: return Obstacle::reach;
    }
}

/// The room that a vehicle has left at its start and its end. No order of its tasks makes more.
struct Spare {
    std::size_t tasks;
    Amount delivery;
    Amount pickup;

    Spare(const Problem& problem, const Vehicle& vehicle, std::span<const TaskId> served)
        : tasks{vehicle.max_tasks - served.size()}, delivery{vehicle.capacity}, pickup{vehicle.capacity} {
        for (const TaskId id : served) {
            const Task& task = problem.tasks[id];
            if (task.kind != Task::Kind::job) continue;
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

}  // namespace

std::vector<Unserved> explain_unserved(const Problem& problem, const Plan& plan) {
    IdVector<TaskId, bool> is_served(problem.tasks.size());
    IdVector<VehicleId, Spare> spares;
    for (const VehicleId vehicle : plan.ids()) {
        for (const TaskId task : plan[vehicle]) is_served[task] = true;
        spares.emplace_back(problem, problem.vehicles[vehicle], plan[vehicle]);
    }
    std::vector<Unserved> unserved;
    Scheduler scheduler{problem};
    for (const TaskId order : problem.tasks.ids()) {
        const Task& task = problem.tasks[order];
        if (is_served[order] || task.kind == Task::Kind::delivery) continue;
        WorkLimit::spend(plan.size());
        std::vector alone{order};
        if (task.kind == Task::Kind::pickup) alone.push_back(delivery_of(order));
        Obstacle last = Obstacle::road;
        for (const VehicleId vehicle : plan.ids()) {
            const Obstacle beside_others = spares[vehicle].holds(task) ? Obstacle::busy : Obstacle::full;
            if (beside_others <= last) continue;
            const std::optional<Rule> rule = scheduler.broken_rule(vehicle, alone);
            last = std::max(last, rule ? obstacle_of(*rule) : beside_others);
        }
        const auto& [reason, detail] = kExplanations.at(static_cast<std::size_t>(last));
        for (const TaskId id : alone) unserved.push_back({id, reason, detail});
    }
    return unserved;
}

}  // namespace chemin::fleet
