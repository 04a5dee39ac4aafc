#include "engine/fleet/fleet.hpp"

#include <fmt/core.h>

#include "engine/fleet/tables.hpp"
#include "engine/options/options.hpp"
#include "planning/fleet/solver.hpp"
#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

constexpr auto kTaskTypes = std::to_array<std::string_view>({"job", "pickup", "delivery"});
constexpr auto kBrokenRules = std::to_array<std::string_view>(
    {"has a leg without a way", "has a task whose skills the vehicle lacks", "must have each delivery after its pickup",
     "exceeds the capacity", "exceeds max_tasks", "exceeds max_travel_time", "exceeds max_distance",
     "cannot keep the time windows and the breaks"});

std::string_view task_type(const fleet::Task& task) { return kTaskTypes.at(static_cast<std::size_t>(task.kind)); }
std::int64_t whole_seconds(Duration time) { return time.count / Duration::kPerUnit; }

void check_fleet_request(const Transaction* map, const FleetRequest& request, const RequestLimits& limits) {
    const FleetOptions& options = request.options;
    if (request.tasks.size() > limits.fleet_tasks)
        throw Refusal{Code::too_big,
                      fmt::format("{} tasks exceed the limit of {}", request.tasks.size(), limits.fleet_tasks)};
    option::check(options);
    if (options.seconds > static_cast<double>(limits.fleet_seconds))
        throw Refusal{Code::too_big, fmt::format("seconds exceeds the limit of {}", limits.fleet_seconds)};
    if (!options.geometry.value_or(false)) return;
    if (map == nullptr) throw Refusal{Code::invalid_options, "geometry needs a map"};
    const auto check = [](const FleetLocation& location) {
        if (location.is_given() && !location.coordinate)
            throw Refusal{Code::invalid_value, fmt::format("{} is missing, and geometry needs it", location.path)};
    };
    for (const FleetRequest::Task& task : request.tasks) check(task.location);
    for (const FleetRequest::Vehicle& vehicle : request.vehicles)
        std::ranges::for_each(std::array{vehicle.start, vehicle.end}, check);
}

fleet::Plan checked_first_plan(const FleetRequest& request, const fleet::Problem& problem) {
    fleet::Plan plan;
    fleet::Scheduler scheduler{problem};
    for (const fleet::VehicleId id : request.vehicles.ids()) {
        const std::vector<fleet::TaskId>& tasks = plan.emplace_back(request.vehicles[id].first_plan);
        if (const std::optional<fleet::Rule> rule = tasks.empty() ? std::nullopt : scheduler.broken_rule(id, tasks))
            throw Refusal{Code::invalid_value, fmt::format("{}.steps {}", request.vehicles[id].path,
                                                           kBrokenRules.at(static_cast<std::size_t>(*rule)))};
    }
    return plan;
}

Budget budget_of(const FleetRequest& request, const RequestLimits& limits, const Stopwatch& since_start) {
    const FleetOptions& options = request.options;
    const double usual =
        std::min(options.iterations ? 1e9 : kUsualFleetSeconds, static_cast<double>(limits.fleet_seconds));
    // Kept back for the lines and the reply.
    const double reserve =
        0.03 + static_cast<double>(request.tasks.size()) * (options.geometry.value_or(false) ? 3e-4 : 5e-5);
    return {.seconds = options.seconds.value_or(usual) - since_start.seconds() - reserve,
            .iterations = options.iterations,
            .seed = options.seed.value_or(1),
            .threads = std::clamp<std::size_t>(options.threads.value_or(thread_count()), 1, thread_count()),
            .is_interrupted = stop_of(options)};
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
    if (more.price) sum.price = sum.price.value_or(0) + *more.price;
}

/// Turns one vehicle's tasks into its route.
class RouteReport {
public:
    RouteReport(const FleetRequest& request, const PlacedProblem& placed, fleet::VehicleId id,
                std::span<const fleet::TaskId> tasks)
        : request_{request}, placed_{placed}, id_{id}, vehicle_{placed.problem.vehicles[id]}, tasks_{tasks} {}

    FleetResult::Route write() && {
        const fleet::Problem& problem = placed_.problem;
        route_.vehicle = request_.vehicles[id_];
        route_.cost = std::llround(fleet::cost_of(problem, id_, tasks_));
        route_.delivery = route_.pickup = fleet::Amount(problem.dimensions());
        for (const fleet::Step& step : fleet::Scheduler{problem}.steps(id_, tasks_)) add(step);
        if (request_.travels[vehicle_.table].on_map.metric != Metric::cheapest) return std::move(route_);
        const std::vector<fleet::LocationId> places = fleet::places_of(problem, id_, tasks_);
        double parts = 0;
        for (std::size_t i = 1; i < places.size(); ++i)
            parts += problem.tables[vehicle_.table].costs(places[i - 1], places[i]);
        route_.price = parts / kFleetPriceParts;
        return std::move(route_);
    }

private:
    /// All moments are rounded down, and spans are taken between those. So they add up, and keep to their windows.
    void add(const fleet::Step& exact) {
        FleetResult::Step step = named(exact);
        step.arrival = whole_seconds(exact.arrival);
        route_.waiting_time += step.waiting_time = whole_seconds(exact.arrival + exact.waiting) - step.arrival;
        route_.setup += step.setup = whole_seconds(exact.setup);
        route_.service += step.service = whole_seconds(exact.service);
        step.duration = route_.duration += route_.steps.empty() ? 0 : step.arrival - left_;
        step.distance = route_.distance = exact.distance.count / Length::kPerUnit;
        step.load = exact.load;
        left_ = step.arrival + step.waiting_time + step.setup + step.service;
        route_.steps.push_back(std::move(step));
    }

    FleetResult::Step named(const fleet::Step& step) {
        const FleetRequest::Vehicle& vehicle = request_.vehicles[id_];
        switch (step.kind) {
            case fleet::Step::Kind::start: return end_step("start", vehicle.start, vehicle_.start, tasks_.front());
            case fleet::Step::Kind::end: return end_step("end", vehicle.end, vehicle_.end, tasks_.back());
            case fleet::Step::Kind::pause: return {"break", vehicle.breaks[step.index]};
            default: return task_step(fleet::TaskId{step.index});
        }
    }

    FleetResult::Step task_step(fleet::TaskId id) {
        const fleet::Task& task = placed_.problem.tasks[id];
        add_amount(route_.delivery, task.delivery);
        add_amount(route_.pickup, task.pickup);
        route_.priority += task.priority;
        return {task_type(task), request_.tasks[id], request_.tasks[id].location, offset_of(task.place)};
    }

    /// An open end lies at the task beside it.
    FleetResult::Step end_step(std::string_view type, const FleetLocation& location, fleet::LocationId place,
                               fleet::TaskId beside) const {
        if (location.is_given()) return {type, {}, location, offset_of(place)};
        return {type, {}, request_.tasks[beside].location, offset_of(placed_.problem.tasks[beside].place)};
    }

    std::optional<double> offset_of(fleet::LocationId place) const {
        const auto& offsets = placed_.offsets[vehicle_.table];
        return offsets.empty() ? std::nullopt : offsets[place];
    }

    const FleetRequest& request_;
    const PlacedProblem& placed_;
    fleet::VehicleId id_;
    const fleet::Vehicle& vehicle_;
    std::span<const fleet::TaskId> tasks_;
    FleetResult::Route route_;
    std::int64_t left_ = 0;
};

}  // namespace

FleetResult plan_fleet(const Transaction* map, FleetRequest request, const Stopwatch& since_start, Progress& progress) {
    WorkLimit::before_long_work();
    const RequestLimits limits = map != nullptr ? map->limits() : RequestLimits{};
    check_fleet_request(map, request, limits);
    progress.begin("tables");
    const PlacedProblem placed = place_problem(map, request);
    const fleet::Problem& problem = placed.problem;
    const fleet::Plan first = checked_first_plan(request, problem);
    FleetResult result{.parts_of_unit = request.parts_of_unit, .loading_seconds = since_start.seconds()};

    progress.begin("search");
    const fleet::Plan plan = fleet::solve(problem, first, budget_of(request, limits, since_start), progress);
    result.solving_seconds = since_start.seconds() - result.loading_seconds;

    result.has_distances =
        std::ranges::none_of(problem.tables, [](const fleet::TravelTable& table) { return table.metres.empty(); });
    result.summary.delivery = result.summary.pickup = fleet::Amount(problem.dimensions());
    for (const fleet::VehicleId id : plan.ids()) {
        if (plan[id].empty()) continue;
        FleetResult::Route& route = result.routes.emplace_back(RouteReport{request, placed, id, plan[id]}.write());
        add_totals(result.summary, route);
        if (request.options.geometry.value_or(false))
            route.line = line_through(*map, request.travels[problem.vehicles[id].table].on_map, placed,
                                      fleet::places_of(problem, id, plan[id]));
    }
    for (const auto& [id, reason, detail] : fleet::explain_unserved(problem, plan)) {
        const FleetRequest::Task& task = request.tasks[id];
        result.unassigned.push_back({task_type(task.rules), task, task.location,
                                     fleet::kReasonNames.at(static_cast<std::size_t>(reason)), detail});
    }
    result.routing_seconds = since_start.seconds() - result.loading_seconds - result.solving_seconds;
    return result;
}

}  // namespace chemin
