#include "engine/fleet/fleet.hpp"

#include <fmt/core.h>

#include "engine/fleet/report.hpp"
#include "engine/options/options.hpp"
#include "planning/fleet/given_order.hpp"
#include "planning/fleet/sides.hpp"
#include "planning/fleet/solver.hpp"
#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

/// For each `fleet::Rule` that a `Scheduler` finds.
constexpr auto kBrokenRules = std::to_array<std::string_view>(
    {"has a leg without a way", "has a task whose skills the vehicle lacks",
     "must have each delivery after its pickup, and each job after those that it follows", "reloads too often",
     "exceeds the capacity", "exceeds max_tasks", "exceeds max_distance", "exceeds max_travel_time",
     "cannot keep the time windows and the breaks", "exceeds a max_ride", "exceeds max_duration"});
/// By default, giving an order to another vehicle costs what this many tasks did in the earlier plan.
constexpr double kTasksPerChange = 2;

void check_fleet_request(const Transaction* map, const FleetRequest& request, const RequestLimits& limits) {
    const FleetOptions& options = request.options;
    if (request.tasks.size() > limits.fleet_tasks)
        throw Refusal{Code::too_big,
                      fmt::format("{} tasks exceed the limit of {}", request.tasks.size(), limits.fleet_tasks)};
    option::check(options);
    if (options.seconds > static_cast<double>(limits.fleet_seconds))
        throw Refusal{Code::too_big, fmt::format("seconds exceeds the limit of {}", limits.fleet_seconds)};
    if (options.check.value_or(false) && request.day)
        throw Refusal{Code::invalid_options, "The plan mode does not go with planning again"};
    const auto has_state = [](const FleetRequest::Vehicle& vehicle) {
        return vehicle.state.position.is_given() || vehicle.state.is_broken.value_or(false);
    };
    const bool has_done = std::ranges::any_of(request.tasks, &FleetRequest::Task::is_done);
    if (!request.day && (options.change || has_done || std::ranges::any_of(request.vehicles, has_state)))
        throw Refusal{Code::invalid_options,
                      "done, position, broken and change need an earlier plan, and the time now"};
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

double allowed_seconds(const FleetOptions& options, const RequestLimits& limits) {
    return options.seconds.value_or(
        std::min(options.iterations ? 1e9 : kUsualFleetSeconds, static_cast<double>(limits.fleet_seconds)));
}

Budget budget_of(const FleetRequest& request, bool is_on_map, double seconds) {
    const FleetOptions& options = request.options;
    // Kept back for driving the legs, for their lines, and for the reply.
    const double per_task = 1e-5 + (is_on_map ? 4e-5 : 0) + (options.geometry.value_or(false) ? 1e-4 : 0);
    return {.seconds = seconds - 0.03 - per_task * static_cast<double>(request.tasks.size()),
            .iterations = options.iterations,
            .seed = options.seed.value_or(1),
            .threads = std::clamp<std::size_t>(options.threads.value_or(thread_count()), 1, thread_count()),
            .is_interrupted = stop_of(options)};
}

/// Each task is served from the side that its step tells, or else from the best.
fleet::Stops given_stops(const FleetRequest& request, const PlacedProblem& placed, fleet::VehicleId id) {
    const FleetRequest::Vehicle& vehicle = request.vehicles[id];
    const fleet::Problem& problem = placed.problem;
    fleet::Stops stops;
    std::vector<std::optional<Stance>> stances;
    for (const FleetRequest::GivenStep& step : vehicle.steps) {
        if (step.task.valid()) stops.push_back({step.task, problem.tasks[step.task].place});
        if (step.type == FleetStep::Type::reload) {
            const auto depot = std::ranges::find_if(vehicle.depots, [&](const FleetLocation& own) {
                return !step.location.is_given() || own.is_at(step.location);
            });
            if (depot == vehicle.depots.end() && request.day) continue;
            if (depot == vehicle.depots.end())
                throw Refusal{Code::invalid_value,
                              fmt::format("{}.steps reloads where the vehicle may not", vehicle.path)};
            stops.push_back({{}, problem.vehicles[id].reloading.depots[depot - vehicle.depots.begin()]});
        }
        stances.resize(stops.size(), step.location.stance);
    }
    fleet::choose_sides(problem, problem.vehicles[id], stops);
    for (std::size_t i = 0; i < stops.size(); ++i) {
        if (!stances[i] || !stops[i].task.valid()) continue;
        for (const fleet::LocationId side : problem.tasks[stops[i].task].sides()) {
            const Spot* spot = placed.spot(id, side);
            if (spot != nullptr && spot->stance && spot->stance->bearing == stances[i]->bearing) stops[i].place = side;
        }
    }
    return stops;
}

/// An earlier plan keeps as much as still holds. Any other must keep the rules, as far as the tables can tell.
fleet::Plan first_plan(const FleetRequest& request, const PlacedProblem& placed) {
    const fleet::Problem& problem = placed.problem;
    fleet::Plan plan;
    fleet::Scheduler scheduler{problem};
    for (const fleet::VehicleId id : request.vehicles.ids()) {
        fleet::Stops& stops = plan.emplace_back(given_stops(request, placed, id));
        fleet::drop_empty_trips(problem.vehicles[id], stops);
        if (stops.empty() || request.day) continue;
        const std::optional<fleet::Breach> breach = scheduler.rate(id, stops).breach;
        const bool are_times_exact = !problem.cells && problem.tables[problem.vehicles[id].table].hours.empty();
        if (breach && (are_times_exact || breach->rule <= fleet::Rule::max_tasks))
            throw Refusal{Code::invalid_value, fmt::format("{}.steps {}", request.vehicles[id].path,
                                                           kBrokenRules.at(static_cast<std::size_t>(breach->rule)))};
    }
    return plan;
}

/// VROOM's plan mode.
fleet::Itinerary follow_steps(const FleetRequest& request, const PlacedProblem& placed, fleet::VehicleId id,
                              const fleet::Driver& driver) {
    using Kind = fleet::Event::Kind;
    const FleetRequest::Vehicle& vehicle = request.vehicles[id];
    const fleet::Stops stops = given_stops(request, placed, id);
    if (stops.empty()) return {};
    std::vector<fleet::GivenStep> steps{{Kind::start}};
    fleet::GivenStep end{Kind::end};
    auto stop = stops.begin();
    for (const FleetRequest::GivenStep& step : vehicle.steps) {
        if (step.type == FleetStep::Type::start) steps.front().bounds = step.bounds;
        if (step.type == FleetStep::Type::end) end.bounds = step.bounds;
        if (step.type == FleetStep::Type::pause) steps.push_back({Kind::pause, {}, step.pause, step.bounds});
        if (step.task.valid() || step.type == FleetStep::Type::reload)
            steps.push_back({step.task.valid() ? Kind::task : Kind::reload, *stop++, 0, step.bounds});
    }
    steps.push_back(end);
    std::optional<fleet::Itinerary> itinerary = fleet::follow_given_order(placed.problem, id, steps, driver);
    if (!itinerary)
        throw Refusal{Code::invalid_value,
                      fmt::format("{}.steps cannot keep service_at, service_after and service_before", vehicle.path)};
    if (itinerary->drives.back().leg.time >= fleet::kNever)
        throw Refusal{Code::no_route, fmt::format("{}.steps {}", vehicle.path, kBrokenRules.front())};
    return std::move(*itinerary);
}

/// A vehicle that is underway drives home even without tasks, so only what it drives beyond that counts against it.
void discount_ways_home(fleet::Problem& problem) {
    for (fleet::Vehicle& vehicle : problem.vehicles) {
        if (!vehicle.underway) continue;
        const fleet::Leg home = problem.travel(vehicle).leg(vehicle.start, vehicle.end, vehicle.shift.open);
        vehicle.rates.fixed = home.time < fleet::kNever ? -fleet::cost_of(vehicle.rates, home) : 0;
    }
}

/// One that has broken down stays where it is.
void send_idle_home(const fleet::Problem& problem, const FleetHistory& history, const fleet::Driver& driver,
                    fleet::Itineraries& itineraries) {
    for (const fleet::VehicleId id : history.ids()) {
        fleet::Vehicle vehicle = problem.vehicles[id];
        if (!itineraries[id].stops.empty() || history[id].steps.empty()) continue;
        vehicle.breaks.clear();
        fleet::Itinerary& own = itineraries[id] = fleet::follow(problem, id, vehicle, {}, {vehicle.shift.open}, driver);
        if (!history[id].is_broken && own.drives.back().leg.time < fleet::kNever) continue;
        own = {.steps{own.steps.front()}, .cost = vehicle.rates.fixed};
    }
}

}  // namespace

FleetResult plan_fleet(const Transaction* map, FleetRequest request, const Stopwatch& since_start, Progress& progress) {
    WorkLimit::before_long_work();
    const RequestLimits limits = map != nullptr ? map->limits() : RequestLimits{};
    check_fleet_request(map, request, limits);
    const FleetOptions& options = request.options;
    const FleetHistory history = request.day ? take_history(request) : FleetHistory{};
    const double seconds = allowed_seconds(options, limits);

    progress.begin("tables");
    PlacedProblem placed{map, request, options.iterations ? kUsualFleetSeconds : seconds};
    fleet::Problem& problem = placed.problem;
    problem.objective = {options.balance.value_or(0), options.finish.value_or(0),
                         options.change.value_or(request.day ? kTasksPerChange * request.day->cost_per_task : 0)};
    discount_ways_home(problem);
    const fleet::Driver driver = std::bind_front(&PlacedProblem::drive, &placed);
    const double loading_seconds = since_start.seconds();

    progress.begin("search");
    fleet::Itineraries itineraries;
    if (options.check.value_or(false)) {
        for (const fleet::VehicleId id : request.vehicles.ids())
            itineraries.push_back(follow_steps(request, placed, id, driver));
    } else {
        itineraries = fleet::solve(problem, first_plan(request, placed), driver,
                                   budget_of(request, map != nullptr, seconds - since_start.seconds()), progress);
    }
    send_idle_home(problem, history, driver, itineraries);
    const double solving_seconds = since_start.seconds() - loading_seconds;

    FleetResult result = report_plan(request, placed, itineraries, history);
    result.loading_seconds = loading_seconds;
    result.solving_seconds = solving_seconds;
    result.routing_seconds = since_start.seconds() - loading_seconds - solving_seconds;
    return result;
}

}  // namespace chemin
