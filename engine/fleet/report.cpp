#include "engine/fleet/report.hpp"

#include "planning/fleet/mender.hpp"
#include "planning/fleet/reasons.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

/// For each `fleet::Rule`. They are VROOM's, where it has one.
constexpr auto kCauses = std::to_array<std::string_view>(
    {"no_road", "skills", "precedence", "reload", "load", "max_tasks", "max_distance", "max_travel_time", "delay",
     "max_ride", "max_duration", "lead_time", "max_load", "missing_break"});

FleetViolation named_violation(const fleet::Violation& violation) {
    const bool has_duration = violation.rule == fleet::Rule::delay || violation.rule == fleet::Rule::lead_time;
    return {kCauses.at(static_cast<std::size_t>(violation.rule)),
            has_duration ? std::optional{whole_seconds(violation.by)} : std::nullopt};
}

void add_violations(std::vector<FleetViolation>& sum, std::span<const FleetViolation> more) {
    for (const FleetViolation& violation : more) {
        const auto known = std::ranges::find(sum, violation.cause, &FleetViolation::cause);
        if (known == sum.end()) {
            sum.push_back(violation);
        } else if (known->duration) {
            *known->duration += violation.duration.value_or(0);
        }
    }
}

void add_amount(fleet::Amount& sum, const fleet::Amount& more) {
    std::ranges::transform(sum, more, sum.begin(), std::plus{});
}

void add_totals(FleetResult::Totals& sum, const FleetResult::Totals& more) {
    using Totals = FleetResult::Totals;
    for (const auto field : {&Totals::cost, &Totals::setup, &Totals::service, &Totals::duration, &Totals::waiting_time,
                             &Totals::priority, &Totals::distance})
        sum.*field += more.*field;
    add_amount(sum.delivery, more.delivery);
    add_amount(sum.pickup, more.pickup);
    add_violations(sum.violations, more.violations);
    if (more.price) sum.price = sum.price.value_or(0) + *more.price;
}

/// Turns one vehicle's history and itinerary into its route.
class RouteReport {
public:
    RouteReport(const FleetRequest& request, const PlacedProblem& placed, fleet::VehicleId id,
                const fleet::Itinerary& itinerary)
        : request_{request}, placed_{placed}, id_{id}, vehicle_{request.vehicles[id]}, itinerary_{itinerary} {}

    FleetResult::Route write(const VehicleHistory& history) && {
        route_.vehicle = vehicle_;
        route_.steps = history.steps;
        const bool goes_home_as_planned = itinerary_.stops.empty() && !history.way_home.empty() && !history.is_broken;
        if (goes_home_as_planned) {
            route_.steps.pop_back();
            route_.steps.insert(route_.steps.end(), history.way_home.begin(), history.way_home.end());
        }
        metres_before_ = history.steps.empty() ? 0 : route_.steps.back().distance;
        double price = history.price_per_metre * static_cast<double>(metres_before_);
        double cost = vehicle_.rules.rates.fixed + (history.steps.empty() ? 0 : cost_so_far(history, price));
        if (!goes_home_as_planned) {
            for (const fleet::Step& step : std::span{itinerary_.steps}.subspan(history.steps.empty() ? 0 : 1))
                add(step);
            price += itinerary_.travel.cost / kFleetPriceParts;
            cost += itinerary_.cost - placed_.problem.vehicles[id_].rates.fixed;
        }
        sum_up();
        route_.cost = std::llround(cost);
        if (placed_.is_priced(id_)) route_.price = price;
        if (request_.options.geometry.value_or(false) && !itinerary_.drives.empty())
            route_.line = placed_.line(id_, itinerary_.drives);
        return std::move(route_);
    }

private:
    /// All moments are rounded down, and spans are taken between those. So they add up, and keep to their windows.
    void add(const fleet::Step& exact) {
        FleetStep step = named(exact);
        step.arrival = whole_seconds(exact.arrival);
        step.waiting_time = whole_seconds(exact.begin()) - step.arrival;
        step.setup = whole_seconds(exact.setup);
        step.service = whole_seconds(exact.service);
        step.load = exact.load;
        std::ranges::transform(exact.violations, std::back_inserter(step.violations), named_violation);
        if (!route_.steps.empty())
            step.duration = route_.steps.back().duration + step.arrival - route_.steps.back().leave();
        step.distance = metres_before_ + exact.distance.count / Length::kPerUnit;
        route_.steps.push_back(std::move(step));
    }

    FleetStep named(const fleet::Step& step) const {
        using Type = FleetStep::Type;
        const std::vector<fleet::LocationId>& depots = placed_.problem.vehicles[id_].reloading.depots;
        switch (step.kind) {
            case fleet::Event::Kind::start: return end_step(Type::start, vehicle_.start, step.stop.place);
            case fleet::Event::Kind::end: return end_step(Type::end, vehicle_.end, step.stop.place);
            case fleet::Event::Kind::pause: return {Type::pause, vehicle_.breaks[step.pause]};
            case fleet::Event::Kind::rest: return {Type::rest};
            case fleet::Event::Kind::reload:
                return at(Type::reload, vehicle_.depots.at(std::ranges::find(depots, step.stop.place) - depots.begin()),
                          step.stop.place);
            default: return task_step(step);
        }
    }

    FleetStep at(FleetStep::Type type, const FleetLocation& location, fleet::LocationId place) const {
        FleetStep step{type, {}, location};
        const Spot* spot = placed_.spot(id_, place);
        if (spot == nullptr || location.stance) return step;
        step.offset = spot->snaps.front().metres_away;
        step.location.stance = spot->stance;
        return step;
    }

    FleetStep task_step(const fleet::Step& exact) const {
        const FleetRequest::Task& task = request_.tasks[exact.stop.task];
        FleetStep step = at(task.type(), task.location, exact.stop.place);
        step.label = task;
        if (step.type == FleetStep::Type::transfer) {
            step.goods_of = request_.tasks[fleet::delivery_of(exact.stop.task)].type();
            step.giver = request_.vehicles[task.holder].name();
            step.label->cells.clear();
            return step;
        }
        step.lateness = whole_seconds(std::max(exact.begin() - task.rules.due, Duration{}));
        step.is_on_board = task.rules.is_on_board;
        step.delivery = task.rules.delivery;
        step.pickup = task.rules.pickup;
        step.priority = task.rules.priority;
        step.window = task.rules.windows.next(exact.begin());
        step.window.close = std::min(step.window.close, task.rules.due);
        return step;
    }

    /// An open end lies at the stop beside it.
    FleetStep end_step(FleetStep::Type type, const FleetLocation& location, fleet::LocationId place) const {
        if (location.is_given()) return at(type, location, place);
        if (itinerary_.stops.empty()) return {type, {}, vehicle_.start};
        const fleet::Stop beside = type == FleetStep::Type::start ? itinerary_.stops.front() : itinerary_.stops.back();
        return beside.task.valid() ? at(type, request_.tasks[beside.task].location, beside.place) : FleetStep{type};
    }

    void sum_up() {
        route_.delivery = route_.pickup = fleet::Amount(placed_.problem.dimensions());
        for (const FleetStep& step : route_.steps) {
            route_.setup += step.setup;
            route_.service += step.service;
            route_.waiting_time += step.waiting_time;
            route_.priority += step.priority;
            add_amount(route_.delivery, step.delivery);
            add_amount(route_.pickup, step.pickup);
            add_violations(route_.violations, step.violations);
        }
        if (!itinerary_.missing_breaks.empty())
            route_.violations.push_back(named_violation({fleet::Rule::missing_break}));
        route_.duration = route_.steps.back().duration;
        route_.distance = route_.steps.back().distance;
    }

    double cost_so_far(const VehicleHistory& history, double price) const {
        const std::span steps{route_.steps};
        fleet::Tally tally{.late_cost = history.cost_of_lateness};
        for (const FleetStep& step : steps) {
            tally.waited += from_seconds(step.waiting_time);
            if (step.location.is_given()) tally.stays += from_seconds(step.setup + step.service);
        }
        const fleet::Leg travel{from_seconds(steps.back().duration),
                                Length::nearest(static_cast<double>(steps.back().distance)), price * kFleetPriceParts};
        return fleet::cost_of(vehicle_.rules.rates, travel) + fleet::cost_of(vehicle_.rules.rates, tally);
    }

    const FleetRequest& request_;
    const PlacedProblem& placed_;
    fleet::VehicleId id_;
    const FleetRequest::Vehicle& vehicle_;
    const fleet::Itinerary& itinerary_;
    FleetResult::Route route_;
    std::int64_t metres_before_ = 0;
};

}  // namespace

FleetResult report_plan(const FleetRequest& request, const PlacedProblem& placed, const fleet::Itineraries& itineraries,
                        const FleetHistory& history) {
    const fleet::Problem& problem = placed.problem;
    FleetResult result{.objective = fleet::objective_of(problem, itineraries),
                       .date = placed.date(),
                       .has_distances = true,
                       .parts_of_unit = request.parts_of_unit,
                       .columns = request.columns,
                       .unread_columns = request.unread_columns};
    std::vector<fleet::VehicleId> busy;
    for (const fleet::VehicleId id : itineraries.ids()) {
        result.has_distances &= placed.has_distances(id);
        if (!itineraries[id].steps.empty()) busy.push_back(id);
    }
    result.routes.resize(busy.size());
    for_each_in_parallel(busy.size(), [&](std::size_t i) {
        result.routes[i] = RouteReport{request, placed, busy[i], itineraries[busy[i]]}.write(
            history.empty() ? VehicleHistory{} : history[busy[i]]);
    });
    result.summary.delivery = result.summary.pickup = fleet::Amount(problem.dimensions());
    for (const FleetResult::Route& route : result.routes) add_totals(result.summary, route);
    const bool is_given = request.options.check.value_or(false);
    for (const auto& [id, reason, detail] : fleet::explain_unserved(problem, fleet::plan_of(itineraries), is_given)) {
        const FleetRequest::Task& task = request.tasks[id];
        if (task.type() == FleetStep::Type::transfer) continue;
        result.unassigned.push_back(
            {task.type(), task, task.location, fleet::kReasonNames.at(static_cast<std::size_t>(reason)), detail});
        if (task.holder.valid()) result.unassigned.back().holder = request.vehicles[task.holder];
    }
    return result;
}

}  // namespace chemin
