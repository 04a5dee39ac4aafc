#include "planning/fleet/savings.hpp"

#include "planning/fleet/schedule.hpp"
#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

struct Saving {
    float amount;
    TaskId from;
    TaskId to;
};

std::vector<Saving> best_savings(const Model& model) {
    constexpr std::size_t kNearForSavings = 100;
    // The leg that joins two tours counts several times (Gaskell, 1967). The tours are then compact and not all full,
    // which annealing improves far better than tours that are full and straggle.
    constexpr double kShape = 4;
    const VehicleType& type = model.types.front();
    std::vector<Saving> savings;
    for (const TaskId from : model.orders) {
        const std::vector<Neighbour>& near = model.neighbours[from];
        const LocationId last = model.task(from).place;
        for (const auto [separation, to] : std::span{near}.first(std::min(kNearForSavings, near.size())).subspan(1)) {
            const LocationId first = model.task(to).place;
            const double amount = type.costs(last, type.vehicle.end) + type.costs(type.vehicle.start, first) -
                                  kShape * type.costs(last, first);
            savings.push_back({static_cast<float>(amount), from, to});
        }
    }
    std::ranges::sort(savings, std::greater{},
                      [](const Saving& own) { return std::tie(own.amount, own.from, own.to); });
    return savings;
}

}  // namespace

bool suits_savings(const Model& model) {
    return model.types.size() == 1 && model.types.front().is_plain && !model.has_deadlines && !model.has_prizes &&
           !model.has_shipments && !model.has_precedence() && !model.has_gaps &&
           std::ranges::all_of(model.problem.tasks,
                               [](const Task& task) { return task.side_count == 1 && task.priority == 0; });
}

Plan plan_by_savings(const Model& model) {
    const Vehicle& vehicle = model.types.front().vehicle;
    // Each tour is kept under the job that began it.
    IdVector<TaskId, Stops> tours(model.problem.tasks.size());
    IdVector<TaskId, TaskId> tour_of(tours.size());
    for (const TaskId job : model.orders) tours[tour_of[job] = job] = {{job, model.task(job).place}};
    RuleChecker checker{model.problem};
    Stops joined;
    for (const auto& [amount, from, to] : best_savings(model)) {
        Stops& head = tours[tour_of[from]];
        Stops& tail = tours[tour_of[to]];
        const auto is_end = [](const Stops& stops, TaskId job) {
            return stops.front().task == job || stops.back().task == job;
        };
        if (&head == &tail || !is_end(head, from) || !is_end(tail, to) || head.size() + tail.size() > vehicle.max_tasks)
            continue;
        WorkLimit::spend(head.size() + tail.size());
        if (head.back().task != from) std::ranges::reverse(head);
        if (tail.front().task != to) std::ranges::reverse(tail);
        joined = head;
        joined.insert(joined.end(), tail.begin(), tail.end());
        if (!checker.keeps_loads(vehicle, joined)) continue;
        for (const Stop& stop : tail) tour_of[stop.task] = tour_of[from];
        head = joined;
        tail = {};
    }
    std::ranges::stable_sort(tours, std::greater{}, &Stops::size);
    tours.resize(model.problem.vehicles.size());
    Plan plan(tours.begin(), tours.end());
    // A load may peak higher in a tour that was turned round.
    std::vector<TaskId> dropped;
    Scheduler scheduler{model.problem};
    for (const VehicleId id : plan.ids()) scheduler.trim(id, plan[id], dropped);
    return plan;
}

}  // namespace chemin::fleet
