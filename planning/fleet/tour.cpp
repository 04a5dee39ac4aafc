#include "planning/fleet/tour.hpp"

namespace chemin::fleet {

Tour::Tour(const Model& model, VehicleId id)
    : model_{&model}, type_{&model.types[model.type_of[id]]}, id_{id}, departing_(model.problem.dimensions()) {
    assign({});
}

void Tour::list_tasks(std::vector<TaskId>& tasks) const {
    tasks.resize(task_count());
    for (std::size_t i = 0; i < tasks.size(); ++i) tasks[i] = visits_[i + 1].task;
}

bool Tour::keeps_times_and_limits() const {
    const Vehicle& vehicle = type_->vehicle;
    const bool is_in_time = visits_[0].leave + visits_[1].drive <= visits_[1].latest_from(vehicle.start);
    return is_in_time && travel_time_ <= vehicle.max_travel_time &&
           distance_ <= vehicle.max_distance.value_or(distance_);
}

void Tour::assign(std::span<const TaskId> tasks) {
    const Vehicle& vehicle = type_->vehicle;
    std::ranges::fill(departing_, 0);
    visits_.assign(1, {.place = vehicle.start, .leave = vehicle.shift.open});
    for (const TaskId task : tasks) {
        visits_.push_back({task, model_->task(task).place});
        count_load(task, 1);
    }
    visits_.push_back({.place = vehicle.end, .latest{vehicle.shift.close, vehicle.shift.close}});
    for (std::size_t i = 1; i < visits_.size(); ++i) link(i);
    update_all();
}

void Tour::insert(std::size_t index, TaskId task) {
    const Visit replaced = visits_[index];
    visits_.insert(visits_.begin() + static_cast<std::ptrdiff_t>(index), {task, model_->task(task).place});
    link(index);
    link(index + 1);
    travel_cost_ += visits_[index].cost + visits_[index + 1].cost - replaced.cost;
    travel_time_ += visits_[index].drive + visits_[index + 1].drive - replaced.drive;
    count_load(task, 1);
    update_times(index, index + 1);
    update_loads();
    update_distance();
}

void Tour::link(std::size_t index) {
    Visit& visit = visits_[index];
    const LocationId from = visits_[index - 1].place;
    visit.cost = type_->costs(from, visit.place);
    visit.drive = type_->travel.time(from, visit.place);
}

void Tour::count_load(TaskId task, int sign) {
    const Task& own = model_->task(task);
    if (own.kind != Task::Kind::job) return;
    for (std::size_t d = 0; d < departing_.size(); ++d) departing_[d] += sign * own.delivery[d];
}

void Tour::update_all() {
    if (empty()) {
        visits_[1].cost = 0;
        visits_[1].drive = {};
    }
    travel_cost_ = 0;
    travel_time_ = {};
    for (const Visit& visit : visits_) {
        travel_cost_ += visit.cost;
        travel_time_ += visit.drive;
    }
    update_times(1, visits_.size() - 1);
    update_loads();
    update_distance();
}

/// The legs into the visits from `first` to `last` have changed. Beyond them, each pass ends where it changes nothing.
void Tour::update_times(std::size_t first, std::size_t last) {
    if (!model_->has_deadlines) return;
    for (std::size_t i = first; i + 1 < visits_.size(); ++i) {
        const Task& task = model_->task(visits_[i].task);
        const Visit& previous = visits_[i - 1];
        const Duration leave =
            task.windows.first_start(previous.leave + visits_[i].drive) + task.stay_after(previous.place);
        if (std::exchange(visits_[i].leave, leave) == leave && i >= last) break;
    }
    for (std::size_t i = last - 1; i > 0; --i) {
        const Task& task = model_->task(visits_[i].task);
        const Duration bound = visits_[i + 1].latest_from(visits_[i].place) - visits_[i + 1].drive - task.service;
        const Duration staying = task.windows.last_start(bound);
        const std::array latest{task.setup == Duration{} ? staying : task.windows.last_start(bound - task.setup),
                                staying};
        if (std::exchange(visits_[i].latest, latest) == latest && i < first) break;
    }
}

void Tour::update_loads() {
    if (!model_->has_pickups) return;
    const std::size_t dimensions = departing_.size();
    const std::size_t legs = visits_.size() - 1;
    loads_.resize(legs * dimensions);
    for (std::size_t d = 0; d < dimensions; ++d) {
        Load load{departing_[d], departing_[d]};
        loads_[d] = load;
        for (std::size_t i = 1; i < legs; ++i) {
            const Task& task = model_->task(visits_[i].task);
            load.now += task.pickup[d] - task.delivery[d];
            load.peak_until = std::max(load.peak_until, load.now);
            loads_[i * dimensions + d] = load;
        }
        std::int64_t peak = 0;
        for (std::size_t i = legs; i-- > 0;)
            loads_[i * dimensions + d].peak_from = peak = std::max(peak, loads_[i * dimensions + d].now);
    }
}

void Tour::update_distance() {
    distance_ = {};
    if (!type_->vehicle.max_distance || empty()) return;
    for (std::size_t i = 1; i < visits_.size(); ++i)
        distance_ += type_->travel.length(visits_[i - 1].place, visits_[i].place);
}

}  // namespace chemin::fleet
