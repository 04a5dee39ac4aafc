#include "formats/fleet/plan_reader.hpp"

#include <fmt/core.h>

#include "formats/fleet/json_values.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

using namespace fleet_json;

constexpr std::size_t kMostSteps = 3 * FleetRequest::kMostTasks;

FleetStep::Type read_step_type(const JsonNode& node) {
    const std::optional<FleetStep::Type> type = named<FleetStep::Type>(FleetStep::kTypeNames, node.text());
    if (!type) node.refuse("must be start, job, pickup, delivery, reload, break or end");
    return *type;
}

}  // namespace

PlanReader::PlanReader(FleetRequest& request, Match match) : request_{request}, match_{match} {
    for (const fleet::TaskId id : request.tasks.ids())
        unplanned_.emplace(key_of(request.tasks[id].type(), request.tasks[id], request.tasks[id].location), id);
    for (const fleet::VehicleId id : request.vehicles.ids()) {
        if (match == Match::by_id) vehicles_[request.vehicles[id].id] = id;
    }
}

PlanReader::TaskKey PlanReader::key_of(FleetStep::Type type, const FleetLabel& label,
                                       const FleetLocation& location) const {
    if (match_ == Match::by_id) return {type, std::to_string(label.id), 0, 0};
    const Coordinate place = location.coordinate.value_or(Coordinate{});
    return {type, label.description, place.x, place.y};
}

/// Of several with one key, the first.
fleet::TaskId PlanReader::take_task(const TaskKey& key) {
    const auto found = unplanned_.lower_bound(key);
    return found != unplanned_.end() && found->first == key ? unplanned_.extract(found).mapped() : fleet::TaskId{};
}

/// A stop that has moved before its service is still known by its name, if that leaves no doubt.
void PlanReader::find_moved_stops(Duration now) {
    std::multimap<std::string, FleetRequest::GivenStep*> lost;
    for (FleetRequest::Vehicle& vehicle : request_.vehicles) {
        for (FleetRequest::GivenStep& step : vehicle.steps) {
            if (step.is_task() && !step.task.valid()) lost.emplace(step.label.value().description, &step);
        }
    }
    for (const auto& [name, step] : lost) {
        const auto first = unplanned_.lower_bound({step->type, name, INT32_MIN, 0});
        if (name.empty() || lost.count(name) > 1 || step->is_done || from_seconds(step->begin()) < now ||
            std::distance(first, unplanned_.upper_bound({step->type, name, INT32_MAX, 0})) != 1)
            continue;
        step->task = tasks_[{step->type, step->label.value().id}] = unplanned_.extract(first).mapped();
    }
}

FleetRequest::GivenStep PlanReader::read_step(const JsonNode& node, const FleetRequest::Vehicle& vehicle) {
    WorkLimit::spend(50);
    // It may have all that a plan says of a step.
    node.expect_only({"type",          "id",       "job",        "for",
                      "description",   "columns",  "location",   "location_index",
                      "road_location", "bearing",  "offset",     "arrival",
                      "duration",      "distance", "setup",      "service",
                      "waiting_time",  "load",     "violations", "lateness",
                      "done",          "on_board", "service_at", "service_after",
                      "service_before"});
    FleetRequest::GivenStep step{{read_step_type(node["type"])}};
    step.location = read_location(node);
    if (node["road_location"] && node["bearing"])
        step.location.stance = {node["road_location"].coordinate(),
                                static_cast<Bearing>(node["bearing"].whole_number(359))};
    step.bounds = {std::max(read_seconds(node["service_after"]), read_seconds(node["service_at"])),
                   std::min(read_seconds(node["service_before"], fleet::kNoLimit),
                            read_seconds(node["service_at"], fleet::kNoLimit))};
    if (step.type <= FleetStep::Type::transfer || step.type == FleetStep::Type::pause) step.label = read_label(node);
    if (step.is_task()) step.task = take_task(key_of(step.type, step.label.value(), step.location));
    if (step.type == FleetStep::Type::pause)
        step.pause = static_cast<std::size_t>(
            std::ranges::find(vehicle.breaks, step.label.value().id, &FleetLabel::id) - vehicle.breaks.begin());
    if (step.type == FleetStep::Type::transfer) step.goods_of = read_step_type(node["for"]);
    return step;
}

void PlanReader::read_steps(const JsonNode& steps, fleet::VehicleId id) {
    FleetRequest::Vehicle& vehicle = request_.vehicles[id];
    std::set<std::size_t> pauses;
    for (const JsonNode& node : steps.elements(kMostSteps)) {
        const FleetRequest::GivenStep& step = vehicle.steps.emplace_back(read_step(node, vehicle));
        const bool is_unknown = step.type == FleetStep::Type::pause
                                    ? step.pause == vehicle.breaks.size() || !pauses.insert(step.pause).second
                                    : step.is_task() && !step.task.valid();
        if (is_unknown) node["id"].refuse(fmt::format("names no {}, or that of an earlier step", name_of(step.type)));
    }
}

void PlanReader::read_done(const JsonNode& done) {
    request_.names_done = true;
    for (const JsonNode& node : done.elements(FleetRequest::kMostTasks)) {
        const bool is_job = !node.value().IsObject();
        const FleetStep::Type type = is_job ? FleetStep::Type::job : read_step_type(node["type"]);
        const auto found = unplanned_.find(key_of(type, {(is_job ? node : node["id"]).whole_number(kLargestId)}, {}));
        if (found == unplanned_.end()) node.refuse(fmt::format("names no {}", name_of(type)));
        request_.tasks[found->second].is_done = true;
    }
}

void PlanReader::read_told(const JsonNode& node, FleetStep& step) const {
    step.arrival = static_cast<std::int64_t>(node["arrival"].whole_number(kLargestAmount / 1000));
    for (const auto& [key, field] : {std::pair{"waiting_time", &FleetStep::waiting_time},
                                     {"setup", &FleetStep::setup},
                                     {"service", &FleetStep::service},
                                     {"duration", &FleetStep::duration},
                                     {"distance", &FleetStep::distance},
                                     {"lateness", &FleetStep::lateness}})
        step.*field = whole_seconds(read_seconds(node[key]));
    for (const JsonNode& part : node["load"].elements(kMostDimensions))
        step.load.push_back(std::llround(part.number(0, kLargestAmount) * static_cast<double>(request_.parts_of_unit)));
    step.load.resize(request_.vehicles.front().rules.capacity.size());
    if (node["offset"]) step.offset = read_cost(node["offset"]);
    step.is_done = node["done"] && node["done"].flag();
    step.is_on_board = node["on_board"] && node["on_board"].flag();
}

fleet::VehicleId PlanReader::find_vehicle(const JsonNode& route) {
    const FleetLabel label = read_label(route, "vehicle");
    for (const fleet::VehicleId id :
         match_ == Match::by_name ? request_.vehicles.ids() : IdRange<fleet::VehicleId>{0}) {
        if (request_.vehicles[id].name() == label.name() && !routed_.contains(id)) vehicles_.try_emplace(label.id, id);
    }
    const auto found = vehicles_.find(label.id);
    if (found == vehicles_.end() || !routed_.insert(found->second).second)
        route["vehicle"].refuse(
            fmt::format("is {}, which is no vehicle of the problem, or has another route. One that has "
                        "failed stays in the problem, as broken",
                        quote(label.name())));
    return found->second;
}

void PlanReader::read_route(const JsonNode& route, fleet::VehicleId id) {
    FleetRequest::Vehicle& vehicle = request_.vehicles[id];
    vehicle.steps.clear();
    for (const JsonNode& node : route["steps"].elements(kMostSteps)) {
        FleetRequest::GivenStep step = read_step(node, vehicle);
        read_told(node, step);
        if (vehicle.steps.empty() ? step.type != FleetStep::Type::start : step.arrival < vehicle.steps.back().leave())
            node.refuse(vehicle.steps.empty() ? "must be the start" : "begins before the step before it has ended");
        if (step.is_task()) tasks_[{step.type, step.label.value().id}] = step.task;
        vehicle.steps.push_back(std::move(step));
    }
    if (route["price"]) vehicle.price_of_steps = read_cost(route["price"]);
    // Only a vehicle that has broken down has a route without an end.
    if (!vehicle.state.is_broken)
        vehicle.state.is_broken = !vehicle.steps.empty() && vehicle.steps.back().type != FleetStep::Type::end;
}

void PlanReader::read_plan(const JsonNode& plan, Duration now) {
    if (!plan["routes"]) plan["routes"].refuse({});
    for (const JsonNode& route : plan["routes"].elements(FleetRequest::kMostVehicles))
        read_route(route, find_vehicle(route));
    const auto has_timestamps = [](const FleetRequest::Vehicle& vehicle) {
        return !vehicle.steps.empty() && from_seconds(vehicle.steps.front().arrival) >= kFirstTimestamp;
    };
    if (now < kFirstTimestamp && std::ranges::any_of(request_.vehicles, has_timestamps))
        plan.refuse("has timestamps, so now must be one too");
    const auto served = static_cast<double>(std::max<std::size_t>(tasks_.size(), 1));
    for (const JsonNode& node : plan["unassigned"].elements(FleetRequest::kMostTasks)) {
        if (!node["on_vehicle"]) continue;
        const FleetLabel label = read_label(node);
        const FleetStep::Type type = read_step_type(node["type"]);
        const auto holder = vehicles_.find(node["on_vehicle"].whole_number(kLargestId));
        if (holder == vehicles_.end()) node["on_vehicle"].refuse("names no vehicle of the plan");
        const fleet::TaskId task = tasks_[{type, label.id}] = take_task(key_of(type, label, read_location(node)));
        if (task.valid()) request_.tasks[task].holder = holder->second;
    }
    if (match_ == Match::by_name) find_moved_stops(now);
    for (FleetRequest::Vehicle& vehicle : request_.vehicles) {
        for (FleetRequest::GivenStep& step : vehicle.steps) {
            if (step.goods_of) step.task = tasks_[{*step.goods_of, step.label.value().id}];
        }
    }
    request_.day = {now, read_cost(plan["summary"]["cost"]) / served, plan["date"] ? plan["date"].text() : ""};
}

}  // namespace chemin
