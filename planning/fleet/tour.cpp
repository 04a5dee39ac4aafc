#include "planning/fleet/tour.hpp"

namespace chemin::fleet {

Tour::Tour(const Model& model, VehicleId id)
    : model_{&model}, type_{&model.types[model.type_of[id]]}, id_{id}, delivered_(model.problem.dimensions()) {
    assign({});
}

bool Tour::is_sound() const {
    if (empty()) return true;
    if (!type_->is_plain) return !rating.breach;
    if (model_->has_deadlines) return reaches(visits_[0].place, slacks_[0].leave, 1);
    const auto lacks_way = [&](const Visit& from, const Visit& to) {
        return type_->travel.time(from.place, to.place, {}) >= kNever;
    };
    return !model_->has_gaps || std::ranges::adjacent_find(visits_, lacks_way) == visits_.end();
}

void Tour::assign(std::span<const Stop> stops) {
    const Vehicle& vehicle = type_->vehicle;
    std::ranges::fill(delivered_, 0);
    reloads_ = 0;
    visits_.assign(1, {{.place = vehicle.start}});
    for (const Stop stop : stops) {
        visits_.push_back({stop});
        count(stop, 1);
    }
    visits_.push_back({{.place = vehicle.end}});
    if (model_->has_deadlines) {
        slacks_.assign(visits_.size(), {});
        slacks_.front().leave = vehicle.shift.open;
        slacks_.back().latest = {vehicle.shift.close, vehicle.shift.close};
    }
    for (std::size_t i = 1; i < visits_.size(); ++i) link(i);
    update_all();
}

void Tour::insert(std::size_t index, Stop stop) {
    cost_of_legs_ -= visits_[index].cost;
    visits_.insert(visits_.begin() + static_cast<std::ptrdiff_t>(index), {stop});
    if (model_->has_deadlines) slacks_.insert(slacks_.begin() + static_cast<std::ptrdiff_t>(index), Slack{});
    link(index);
    link(index + 1);
    cost_of_legs_ += visits_[index].cost + visits_[index + 1].cost;
    count(stop, 1);
    if (model_->has_deadlines) update_slacks(index, index + 1);
    if (model_->has_load_peaks) update_loads();
}

void Tour::link(std::size_t index) {
    const LocationId from = visits_[index - 1].place;
    visits_[index].cost = type_->costs(from, visits_[index].place);
    if (model_->has_deadlines) slacks_[index].drive = type_->travel.usual_time(from, visits_[index].place);
}

void Tour::count(Stop stop, int sign) {
    if (!stop.task.valid()) return void(reloads_ += sign);
    const Task& task = model_->task(stop.task);
    if (task.kind != Task::Kind::job) return;
    for (std::size_t d = 0; d < delivered_.size(); ++d) delivered_[d] += sign * task.delivery[d];
}

void Tour::update_all() {
    if (empty()) visits_[1].cost = 0;
    cost_of_legs_ = 0;
    for (const Visit& visit : visits_) cost_of_legs_ += visit.cost;
    if (model_->has_deadlines) update_slacks(1, visits_.size() - 1);
    if (model_->has_load_peaks) update_loads();
}

/// The legs into the visits from `first` to `last` have changed. Beyond them, each pass ends where it changes nothing.
void Tour::update_slacks(std::size_t first, std::size_t last) {
    const Vehicle& vehicle = type_->vehicle;
    const Travel& travel = type_->travel;
    const bool varies = travel.varies();
    for (std::size_t i = first; i + 1 < visits_.size(); ++i) {
        const LocationId from = visits_[i - 1].place;
        const auto [id, place] = static_cast<const Stop&>(visits_[i]);
        Duration now = slacks_[i - 1].leave;
        now += varies ? travel.time(from, place, now) : slacks_[i].drive;
        if (id.valid()) {
            const Task& task = model_->task(id);
            now = task.windows.first_start(now) + task.stay_of(vehicle.crew).between(from, place);
        } else {
            now += vehicle.reloading.service;
        }
        if (std::exchange(slacks_[i].leave, now) == now && i >= last) break;
    }
    for (std::size_t i = last - 1; i > 0; --i) {
        const auto [id, place] = static_cast<const Stop&>(visits_[i]);
        const LocationId to = visits_[i + 1].place;
        Duration leave = slacks_[i + 1].latest[place == to ? 1 : 0];
        leave = leave - (varies ? travel.time_until(place, to, leave) : slacks_[i + 1].drive);
        std::array latest{leave - vehicle.reloading.service, leave - vehicle.reloading.service};
        if (id.valid()) {
            const Task& task = model_->task(id);
            const auto [setup, service] = task.stay_of(vehicle.crew);
            latest[1] = task.windows.last_start(leave - service);
            latest[0] = setup == Duration{} ? latest[1] : task.windows.last_start(leave - service - setup);
        }
        if (std::exchange(slacks_[i].latest, latest) == latest && i < first) break;
    }
}

void Tour::update_loads() {
    thread_local Stops stops;
    thread_local Loads on_legs;
    list_stops(stops);
    on_legs.find(model_->problem, type_->vehicle, stops);
    const std::size_t dimensions = delivered_.size();
    const std::size_t legs = visits_.size() - 1;
    loads_.resize(legs * dimensions);
    for (std::size_t d = 0; d < dimensions; ++d) {
        std::int64_t peak = 0;
        for (std::size_t i = 0; i < legs; ++i) {
            const std::int64_t now = on_legs.on_leg(i)[d];
            peak = visits_[i].task.valid() ? std::max(peak, now) : now;
            loads_[i * dimensions + d] = {now, peak};
        }
        for (std::size_t i = legs; i-- > 0;) {
            Load& load = loads_[i * dimensions + d];
            load.peak_from = peak = visits_[i + 1].task.valid() ? std::max(peak, load.now) : load.now;
        }
    }
}

}  // namespace chemin::fleet
