#include "planning/fleet/itinerary.hpp"

#include <map>

namespace chemin::fleet {
namespace {

/// A `Timeline`'s road, which writes the itinerary.
struct Logbook {
    const Driver& driver;
    VehicleId vehicle;
    Itinerary& itinerary;
    std::size_t breaks = 0;

    Duration time(LocationId from, LocationId to, Duration departure) {
        itinerary.drives.back() = {from, to, departure, driver(vehicle, from, to, departure)};
        return itinerary.drives.back().leg.time;
    }
    void note(const Event& event) {
        itinerary.steps.emplace_back(Step{event}).pause = event.kind == Event::Kind::pause ? breaks++ : 0;
    }
};

/// Between two windows, the nearer one counts.
void check_windows(const Windows& windows, Step& step) {
    const Window& next = windows.next(step.begin());
    const Duration early = next.open - step.begin();
    if (early <= Duration{} && step.begin() <= next.close) return;
    const Duration late = step.begin() - windows.last_start(step.begin());
    step.violations.push_back(early > Duration{} && early < late ? Violation{Rule::lead_time, early}
                                                                 : Violation{Rule::delay, late});
}

}  // namespace

Driver driver_by_tables(const Problem& problem) {
    return [&problem](VehicleId id, LocationId from, LocationId to, Duration departure) {
        return problem.travel(problem.vehicles[id]).leg(from, to, departure);
    };
}

const Step* Itinerary::first_fault() const {
    const auto found = std::ranges::find_if(steps, [](const Step& step) { return !step.violations.empty(); });
    return found != steps.end() ? &*found : nullptr;
}

Itinerary follow(const Problem& problem, VehicleId id, const Vehicle& vehicle, std::span<const Stop> stops,
                 const Timing& timing, const Driver& driver) {
    Itinerary itinerary{{stops.begin(), stops.end()}};
    Loads loads;
    loads.find(problem, vehicle, stops);
    const auto load_on = [&](std::size_t leg) { return Amount(loads.on_leg(leg).begin(), loads.on_leg(leg).end()); };
    Tally& tally = itinerary.tally = timing.leave(vehicle);
    itinerary.steps.push_back(
        {{Event::Kind::start, timing.start, tally.waited}, 0, {{}, vehicle.start}, 0, {}, load_on(0)});
    Logbook logbook{driver, id, itinerary};
    Timeline timeline{problem, vehicle, logbook};
    for (std::size_t visit = 1; visit <= stops.size() + 1; ++visit) {
        const Stage stage = timing.stage(vehicle, stops, visit);
        const std::size_t first = itinerary.steps.size();
        const Leg& leg = itinerary.drives.emplace_back().leg;
        timeline.advance(tally, stage);
        const Duration driven = itinerary.steps.back().driven;
        for (Step& step : std::span{itinerary.steps}.subspan(first)) {
            const double share_ahead = step.driven < driven ? (driven - step.driven).units() / driven.units() : 0;
            const bool is_at_stop = &step == &itinerary.steps.back();
            step.visit = visit;
            step.stop = stage.stop;
            step.distance =
                itinerary.travel.length + leg.length - Length::nearest(std::round(leg.length.units() * share_ahead));
            step.load = load_on(is_at_stop && !stage.is_last ? visit : visit - 1);
        }
        if (leg.time >= kNever) break;
        itinerary.travel = {tally.travel, itinerary.travel.length + leg.length, itinerary.travel.cost + leg.cost};
    }
    itinerary.cost = vehicle.rates.fixed + cost_of(vehicle.rates, itinerary.travel) + cost_of(vehicle.rates, tally);
    find_violations(problem, vehicle, itinerary);
    return itinerary;
}

void find_violations(const Problem& problem, const Vehicle& vehicle, Itinerary& itinerary) {
    std::vector<Step*> at_visit(itinerary.stops.size() + 2);
    std::map<TaskId, Duration> picked_up;
    Duration travel;
    for (Step& step : itinerary.steps) {
        step.violations.clear();
        at_visit[step.visit] = &step;
        const auto expect = [&](bool is_kept, Rule rule) {
            if (!is_kept) step.violations.push_back({rule});
        };
        if (step.kind == Event::Kind::rest) continue;
        if (step.kind == Event::Kind::pause) {
            const Break& pause = vehicle.breaks[step.pause];
            check_windows(pause.windows, step);
            expect(pause.max_load.empty() || std::ranges::equal(step.load, pause.max_load, std::less_equal{}),
                   Rule::max_load);
            continue;
        }
        expect(step.visit == 0 || itinerary.drives[step.visit - 1].leg.time < kNever, Rule::road);
        travel += step.driven;
        expect(travel <= vehicle.max_travel_time, Rule::max_travel_time);
        expect(step.distance <= vehicle.max_distance.value_or(step.distance), Rule::max_distance);
        if (step.kind == Event::Kind::task) {
            const Task& task = problem.tasks[step.stop.task];
            check_windows(task.windows, step);
            const Duration since = picked_up.try_emplace(problem.order_of(step.stop.task), step.leave()).first->second;
            expect(step.begin() - since <= task.max_ride, Rule::max_ride);
        } else if (step.kind != Event::Kind::reload) {
            check_windows({{step.visit == 0 ? Window{vehicle.shift.open} : Window{{}, vehicle.shift.close}}}, step);
            expect(step.arrival - itinerary.steps.front().arrival <= vehicle.max_duration, Rule::max_duration);
        }
    }
    RuleChecker checker{problem};
    for (const auto& [rule, visit] : checker.breaches(vehicle, itinerary.stops)) {
        if (rule != Rule::road && at_visit[visit] != nullptr) at_visit[visit]->violations.push_back({rule});
    }
}

double objective_of(const Problem& problem, const Itineraries& itineraries) {
    const Duration first_start = problem.first_start();
    Duration finish = first_start;
    double sum = 0;
    for (const Task& task : problem.tasks) sum += task.kind != Task::Kind::delivery ? task.prize.value_or(0) : 0;
    for (const VehicleId id : itineraries.ids()) {
        const Itinerary& own = itineraries[id];
        if (own.stops.empty()) continue;
        sum += own.cost + cost_of_balance(problem.objective, own.tally.travel + own.tally.stays);
        finish = std::max(finish, own.tally.now);
        for (const auto& [task, place] : own.stops) {
            if (task.valid() && problem.order_of(task) == task)
                sum += problem.change_cost(task, id) - problem.tasks[task].prize.value_or(0);
        }
    }
    return sum + problem.objective.finish * hours(finish - first_start);
}

}  // namespace chemin::fleet
