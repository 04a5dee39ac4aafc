#include "planning/fleet/schedule.hpp"

#include "support/work_limit.hpp"

namespace chemin::fleet {
namespace {

constexpr Duration kOneSecond{Duration::kPerUnit};
/// A tour so short is tried with its breaks on all legs, and from many more starts.
constexpr std::size_t kMostStopsTriedInFull = 6;
constexpr std::size_t kMostBreaksTriedInFull = 2;

}  // namespace

Scheduler::Scheduler(const Problem& problem)
    : problem_{problem},
      has_releases_{std::ranges::any_of(problem.tasks, [](const Task& task) { return task.release > Duration{}; })},
      has_rides_{std::ranges::any_of(problem.tasks, [](const Task& task) { return task.max_ride < kNoLimit; })},
      has_soft_windows_{std::ranges::any_of(problem.tasks, [](const Task& task) { return task.due < kNever; })},
      checker_{problem} {}

Rating Scheduler::rate(VehicleId id, std::span<const Stop> stops) {
    const std::span<const Breach> breaches = checker_.breaches(problem_.vehicles[id], stops);
    return breaches.empty() ? rate_times(id, stops) : Rating{breaches.front()};
}

Rating Scheduler::rate_times(VehicleId id, std::span<const Stop> stops) {
    prepare(id, stops);
    Length distance;
    if (vehicle_->max_distance) {
        const Travel travel = problem_.travel(*vehicle_);
        for (std::size_t visit = 1; visit <= stops.size() + 1; ++visit) {
            const Stage stage = Timing{}.stage(*vehicle_, stops, visit);
            distance += travel.length(stage.from, stage.stop.place);
            if (distance > *vehicle_->max_distance) return {Breach{Rule::max_distance, visit}};
        }
    }
    search(false);
    best_.distance = distance;
    if (problem_.objective.change == 0) return best_;
    for (const Stop& stop : stops) best_.cost += stop.task.valid() ? problem_.change_cost(stop.task, id) : 0;
    return best_;
}

Timing Scheduler::timing(VehicleId id, std::span<const Stop> stops) {
    prepare(id, stops);
    search(true);
    if (!best_.breach) return chosen_;
    Timing at_once{vehicle_->shift.open, std::vector<std::size_t>(stops.size() + 2), releases_};
    at_once.breaks_by.back() = vehicle_->breaks.size();
    return at_once;
}

void Scheduler::trim(VehicleId id, Stops& stops, std::vector<TaskId>& dropped) {
    drop_empty_trips(problem_.vehicles[id], stops);
    while (!stops.empty()) {
        WorkLimit::spend(stops.size() / 8);
        const std::optional<Breach> breach = rate(id, stops).breach;
        if (!breach) return;
        drop_order(problem_, problem_.vehicles[id], stops, breach->visit, dropped);
    }
}

void Scheduler::prepare(VehicleId id, std::span<const Stop> stops) {
    vehicle_ = &problem_.vehicles[id];
    stops_ = stops;
    if (std::ranges::any_of(vehicle_->breaks, [](const Break& pause) { return !pause.max_load.empty(); }))
        loads_.find(problem_, *vehicle_, stops);
    tried_.breaks_by.resize(vehicle_->breaks.empty() ? 0 : stops.size() + 2);
    rides_.clear();
    if (!has_releases_ && !has_rides_) return;
    releases_.assign(stops.size() + 2, {});
    passages_.resize(stops.size() + 2);
    for (std::size_t visit = 1, depot = 0; visit <= stops.size(); ++visit) {
        if (!stops[visit - 1].task.valid()) {
            depot = visit;
            continue;
        }
        const Task& task = problem_.tasks[stops[visit - 1].task];
        releases_[depot] = std::max(releases_[depot], task.release);
        if (task.max_ride == kNoLimit) continue;
        std::size_t pickup = visit - 1;
        while (pickup > 0 && stops[pickup - 1].task != problem_.order_of(stops[visit - 1].task)) --pickup;
        if (pickup > 0) rides_.push_back({pickup, visit, task.max_ride});
    }
}

void Scheduler::search(bool needs_timing) {
    needs_timing_ = needs_timing;
    best_ = {Breach{Rule::road}};
    const std::size_t breaks = vehicle_->breaks.size();
    // Otherwise the places for the breaks that end the day first are the best in every way.
    const bool has_other_aims = has_soft_windows_ || !rides_.empty() || vehicle_->rest.after < kNever;
    if (has_other_aims && breaks > 0 && breaks <= kMostBreaksTriedInFull && stops_.size() <= kMostStopsTriedInFull) {
        try_each_placement(1);
    } else {
        try_starts(breaks > 0);
    }
}

void Scheduler::try_each_placement(std::size_t visit) {
    if (visit == tried_.breaks_by.size()) return try_starts(false);
    const std::size_t all = vehicle_->breaks.size();
    const std::size_t before = tried_.breaks_by[visit - 1];
    for (std::size_t taken = visit > stops_.size() ? all : before; taken <= all; ++taken) {
        tried_.breaks_by[visit] = taken;
        if (allows_breaks(visit - 1, before, taken)) try_each_placement(visit + 1);
    }
}

/// The cost is linear in the start until a slack is used up, so only those starts need trying.
void Scheduler::try_starts(bool places_breaks) {
    const Vehicle& vehicle = *vehicle_;
    tried_.start = vehicle.shift.open;
    if (!releases_.empty() && !vehicle.has_fixed_start) tried_.start = std::max(tried_.start, releases_.front());
    for (int tries = needs_timing_ || stops_.size() <= kMostStopsTriedInFull ? 64 : 6; tries > 0; --tries) {
        tried_.not_before = releases_;
        Tally tally = places_breaks ? place_breaks() : Tally{};
        if (!tally.is_late && (!places_breaks || !rides_.empty())) tally = keep_rides();
        if (tally.is_late) return;
        consider(tally);
        const bool saves = vehicle.rates.per_waiting_hour > 0 && problem_.objective.finish == 0;
        const bool may_save_at_same_end =
            (needs_timing_ || vehicle.rates.per_waiting_hour > 0) && tally.now <= best_.end;
        if (vehicle.has_fixed_start || tally.waited < Duration{1} || !(best_.breach || saves || may_save_at_same_end))
            return;
        const std::int64_t delay = std::min(tally.waited, tally.slack).count;
        tried_.start += std::max(Duration{delay - delay % kOneSecond.count}, kOneSecond);
    }
}

void Scheduler::consider(const Tally& tally) {
    if (tally.travel > vehicle_->max_travel_time) return fail(Rule::max_travel_time, stops_.size());
    if (tally.now - tried_.start > vehicle_->max_duration) return fail(Rule::max_duration, stops_.size());
    const Duration busy = tally.travel + tally.stays;
    const double cost = cost_of(vehicle_->rates, tally) + cost_of_balance(problem_.objective, busy);
    if (!best_.breach) {
        const bool is_tie = std::abs(cost - best_.cost) < 1e-9;
        const bool goes_by_end = tally.now != best_.end && (is_tie || problem_.objective.finish > 0);
        if (goes_by_end ? tally.now > best_.end : is_tie ? tally.waited >= best_.waited : cost > best_.cost) return;
    }
    best_ = {std::nullopt, cost, tally.now, tally.travel, busy, tally.waited};
    if (needs_timing_) chosen_ = tried_;
}

/// Of all tries, the one that came furthest says what is wrong.
void Scheduler::fail(Rule rule, std::size_t visit) {
    if (best_.breach && (best_.breach->visit == 0 || rule > best_.breach->rule)) best_.breach = {rule, visit};
}

bool Scheduler::allows_breaks(std::size_t leg, std::size_t first, std::size_t last) const {
    return std::ranges::all_of(std::span{vehicle_->breaks}.subspan(first, last - first),
                               [&](const Break& pause) { return loads_.is_within(leg, pause.max_load); });
}

/// Dynamic programming over how many breaks fall on each leg, for the earliest end.
Tally Scheduler::place_breaks() {
    const Vehicle& vehicle = *vehicle_;
    Tables tables{problem_.travel(vehicle)};
    Timeline timeline{problem_, vehicle, tables};
    const std::size_t width = vehicle.breaks.size() + 1;
    const std::size_t end = stops_.size() + 1;
    labels_.assign((end + 1) * width, {});
    labels_.front().tally = tried_.leave(vehicle);
    std::ranges::fill(tried_.breaks_by, 0);
    for (std::size_t visit = 1; visit <= end; ++visit) {
        Stage stage = tried_.stage(vehicle, stops_, visit);
        bool is_reached = false;
        for (std::size_t before = 0; before < width; ++before) {
            const Tally& from = labels_[(visit - 1) * width + before].tally;
            if (from.now == kNever ||
                (before + 1 < width && from.now > vehicle.breaks[before].windows.list.back().close))
                continue;
            for (std::size_t taken = visit == end ? width - 1 : before;
                 taken < width && allows_breaks(visit - 1, before, taken); ++taken) {
                Tally tally = from;
                stage.breaks = std::span{vehicle.breaks}.subspan(before, taken - before);
                timeline.advance(tally, stage);
                if (tally.is_late) break;
                Label& label = labels_[visit * width + taken];
                if (std::tie(tally.now, tally.late_cost) < std::tie(label.tally.now, label.tally.late_cost))
                    label = {tally, before};
                is_reached = true;
            }
        }
        if (is_reached) continue;
        fail(Rule::delay, visit);
        return {.is_late = true};
    }
    tried_.breaks_by[end] = width - 1;
    for (std::size_t visit = end; visit > 0; --visit)
        tried_.breaks_by[visit - 1] = labels_[visit * width + tried_.breaks_by[visit]].breaks_before;
    return labels_.back().tally;
}

/// A ride that is too long is shortened by picking up later, so that the waiting comes before it.
Tally Scheduler::keep_rides() {
    for (std::size_t round = 0;; ++round) {
        const Tally tally = run();
        bool is_kept = true;
        for (const Ride& ride : tally.is_late ? std::span<const Ride>{} : rides_) {
            const Passage& pickup = passages_[ride.pickup];
            const Passage& delivery = passages_[ride.delivery];
            const Duration excess = delivery.begin - pickup.leave - ride.longest;
            if (excess <= Duration{}) continue;
            if (excess > delivery.waited - pickup.waited || round > 4 + 2 * rides_.size()) {
                fail(Rule::max_ride, ride.delivery);
                return {.is_late = true};
            }
            tried_.not_before[ride.pickup] = pickup.begin + excess;
            is_kept = false;
        }
        if (is_kept) return tally;
    }
}

Tally Scheduler::run() {
    Tables tables{problem_.travel(*vehicle_)};
    Timeline timeline{problem_, *vehicle_, tables};
    Tally tally = tried_.leave(*vehicle_);
    for (std::size_t visit = 1; visit <= stops_.size() + 1 && !tally.is_late; ++visit) {
        timeline.advance(tally, tried_.stage(*vehicle_, stops_, visit));
        if (tally.is_late) fail(Rule::delay, visit);
        if (!rides_.empty()) passages_[visit] = {tables.last.begin(), tally.now, tally.waited};
    }
    return tally;
}

}  // namespace chemin::fleet
