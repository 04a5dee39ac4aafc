#include "planning/fleet/schedule.hpp"

namespace chemin::fleet {
namespace {

/// A vehicle between two tasks.
struct OnTheRoad {
    Duration now;
    Duration rest;  ///< Of the drive.

    /// A break is never the worse for being taken as soon as it may be, and the vehicle drives until then.
    Step take(const Break& pause) {
        const Duration start = pause.windows.first_start(now);
        const Duration arrival = now + std::min(rest, start - now);
        rest = rest - (arrival - now);
        now = start + pause.service;
        return {.kind = Step::Kind::pause, .arrival = arrival, .waiting = start - arrival, .service = pause.service};
    }
};

bool is_within(std::span<const std::int64_t> load, const Amount& most) {
    return most.empty() || std::ranges::equal(load, most, std::less_equal{});
}

bool keeps_precedence(const Problem& problem, std::span<const TaskId> tasks) {
    std::vector<TaskId> due;
    for (const TaskId id : tasks) {
        const Task::Kind kind = problem.tasks[id].kind;
        if (kind == Task::Kind::pickup) due.push_back(delivery_of(id));
        if (kind == Task::Kind::delivery && std::erase(due, id) == 0) return false;
    }
    return due.empty();
}

}  // namespace

std::optional<Rule> Scheduler::broken_rule(VehicleId id, std::span<const TaskId> tasks) {
    const Vehicle& vehicle = problem_.vehicles[id];
    const Travel travel{problem_, vehicle};
    Duration time;
    Length length;
    LocationId at = vehicle.start;
    for (std::size_t leg = 0; leg <= tasks.size(); ++leg) {
        const LocationId next = leg < tasks.size() ? problem_.tasks[tasks[leg]].place : vehicle.end;
        time += travel.time(at, next);
        length += travel.length(at, next);
        at = next;
    }
    if (time >= kNever) return Rule::road;
    if (!std::ranges::all_of(
            tasks, [&](TaskId task) { return std::ranges::includes(vehicle.skills, problem_.tasks[task].skills); }))
        return Rule::skills;
    if (!keeps_precedence(problem_, tasks)) return Rule::precedence;
    find_loads(vehicle, tasks);
    for (std::size_t leg = 0; leg <= tasks.size(); ++leg) {
        if (!is_within(load_on_leg(leg), vehicle.capacity)) return Rule::capacity;
    }
    if (tasks.size() > vehicle.max_tasks) return Rule::max_tasks;
    if (time > vehicle.max_travel_time) return Rule::max_travel_time;
    if (vehicle.max_distance && length > *vehicle.max_distance) return Rule::max_distance;
    if (find_end(vehicle, tasks, vehicle.shift.open) > vehicle.shift.close) return Rule::time;
    return std::nullopt;
}

bool Scheduler::is_in_time(VehicleId id, std::span<const TaskId> tasks) {
    const Vehicle& vehicle = problem_.vehicles[id];
    if (std::ranges::any_of(vehicle.breaks, [](const Break& pause) { return !pause.max_load.empty(); }))
        find_loads(vehicle, tasks);
    return find_end(vehicle, tasks, vehicle.shift.open) <= vehicle.shift.close;
}

void Scheduler::find_loads(const Vehicle& vehicle, std::span<const TaskId> tasks) {
    const std::size_t dimensions = vehicle.capacity.size();
    loads_.assign((tasks.size() + 1) * dimensions, 0);
    for (std::size_t d = 0; d < dimensions; ++d) {
        for (const TaskId id : tasks)
            loads_[d] += problem_.tasks[id].kind == Task::Kind::job ? problem_.tasks[id].delivery[d] : 0;
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            const Task& task = problem_.tasks[tasks[i]];
            loads_[(i + 1) * dimensions + d] = loads_[i * dimensions + d] + task.pickup[d] - task.delivery[d];
        }
    }
}

std::span<const std::int64_t> Scheduler::load_on_leg(std::size_t leg) const {
    return std::span{loads_}.subspan(leg * problem_.dimensions(), problem_.dimensions());
}

/// Dynamic programming over how many breaks fall on each leg. It is exact, since leaving sooner never harms.
Duration Scheduler::find_end(const Vehicle& vehicle, std::span<const TaskId> tasks, Duration start) {
    const Travel travel{problem_, vehicle};
    const std::size_t width = vehicle.breaks.size() + 1;
    labels_.assign((tasks.size() + 2) * width, {});
    labels_.front().leave = start;
    LocationId at = vehicle.start;
    for (std::size_t leg = 0; leg <= tasks.size(); ++leg) {
        const Task* task = leg < tasks.size() ? &problem_.tasks[tasks[leg]] : nullptr;
        const LocationId next = task != nullptr ? task->place : vehicle.end;
        const Duration drive = travel.time(at, next);
        bool is_reached = false;
        for (std::size_t before = 0; before < width; ++before) {
            OnTheRoad road{labels_[leg * width + before].leave, drive};
            for (std::size_t taken = before; road.now < kNever; ++taken) {
                const Duration arrival = road.now + road.rest;
                const Duration leave =
                    task != nullptr ? task->windows.first_start(arrival) + task->stay_after(at) : arrival;
                Label& label = labels_[(leg + 1) * width + taken];
                if (leave < label.leave) label = {leave, before};
                is_reached |= leave < kNever;
                if (taken + 1 == width) break;
                const Break& pause = vehicle.breaks[taken];
                if (!pause.max_load.empty() && !is_within(load_on_leg(leg), pause.max_load)) break;
                road.take(pause);
            }
        }
        if (!is_reached) return kNever;
        at = next;
    }
    return labels_.back().leave;
}

std::vector<Step> Scheduler::steps(VehicleId id, std::span<const TaskId> tasks) {
    const Vehicle& vehicle = problem_.vehicles[id];
    find_loads(vehicle, tasks);
    const Duration end = find_end(vehicle, tasks, vehicle.shift.open);
    assert(end <= vehicle.shift.close);
    const auto start_after = [&](std::int64_t seconds) {
        return vehicle.shift.open + Duration{seconds * Duration::kPerUnit};
    };
    std::int64_t harmless = 0;
    for (std::int64_t harmful = (end - vehicle.shift.open).count / Duration::kPerUnit + 1; harmless + 1 < harmful;) {
        const std::int64_t delay = (harmless + harmful) / 2;
        (find_end(vehicle, tasks, start_after(delay)) == end ? harmless : harmful) = delay;
    }
    find_end(vehicle, tasks, start_after(harmless));
    return follow_labels(vehicle, tasks, start_after(harmless));
}

std::vector<Step> Scheduler::follow_labels(const Vehicle& vehicle, std::span<const TaskId> tasks,
                                           Duration start) const {
    const std::size_t width = vehicle.breaks.size() + 1;
    std::vector<std::size_t> taken(tasks.size() + 2, vehicle.breaks.size());
    for (std::size_t i = tasks.size() + 1; i > 0; --i) taken[i - 1] = labels_[i * width + taken[i]].breaks_before_leg;

    const Travel travel{problem_, vehicle};
    std::vector<Step> steps;
    const auto add = [&](Step step, std::size_t index, Length distance, std::size_t leg_after) {
        step.index = index;
        step.distance = distance;
        step.load.assign(load_on_leg(leg_after).begin(), load_on_leg(leg_after).end());
        steps.push_back(std::move(step));
    };
    add({.kind = Step::Kind::start, .arrival = start}, 0, {}, 0);
    LocationId at = vehicle.start;
    for (std::size_t leg = 0; leg <= tasks.size(); ++leg) {
        const Task* task = leg < tasks.size() ? &problem_.tasks[tasks[leg]] : nullptr;
        const LocationId next = task != nullptr ? task->place : vehicle.end;
        const Duration drive = travel.time(at, next);
        const Length length = travel.length(at, next);
        const Length distance = steps.back().distance + length;
        OnTheRoad road{labels_[leg * width + taken[leg]].leave, drive};
        for (std::size_t i = taken[leg]; i < taken[leg + 1]; ++i) {
            const Step pause = road.take(vehicle.breaks[i]);
            const double share_ahead = drive > Duration{} ? road.rest.units() / drive.units() : 0;
            add(pause, i, distance - Length::nearest(std::round(length.units() * share_ahead)), leg);
        }
        const Duration arrival = road.now + road.rest;
        if (task == nullptr) {
            add({.kind = Step::Kind::end, .arrival = arrival}, 0, distance, leg);
        } else {
            add({.arrival = arrival,
                 .waiting = task->windows.first_start(arrival) - arrival,
                 .setup = task->stay_after(at) - task->service,
                 .service = task->service},
                tasks[leg].value, distance, leg + 1);
        }
        at = next;
    }
    return steps;
}

std::vector<LocationId> places_of(const Problem& problem, VehicleId id, std::span<const TaskId> tasks) {
    std::vector places{problem.vehicles[id].start};
    for (const TaskId task : tasks) places.push_back(problem.tasks[task].place);
    places.push_back(problem.vehicles[id].end);
    return places;
}

double cost_of(const Problem& problem, VehicleId id, std::span<const TaskId> tasks) {
    if (tasks.empty()) return 0;
    const Vehicle& vehicle = problem.vehicles[id];
    const Travel travel{problem, vehicle};
    const Matrix& costs = problem.tables[vehicle.table].costs;
    const std::vector<LocationId> places = places_of(problem, id, tasks);
    Duration time;
    Length length;
    double own = 0;
    for (std::size_t i = 1; i < places.size(); ++i) {
        time += travel.time(places[i - 1], places[i]);
        length += travel.length(places[i - 1], places[i]);
        own += costs.empty() ? 0 : costs(places[i - 1], places[i]);
    }
    const Rates& rates = vehicle.rates;
    return rates.fixed + time.units() * rates.per_hour / 3600 + length.units() * rates.per_km / 1000 +
           own * rates.per_cost;
}

}  // namespace chemin::fleet
