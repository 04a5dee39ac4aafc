#include "formats/fleet/problem_reader.hpp"

#include <fmt/core.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <set>

#include "engine/options/options.hpp"
#include "formats/fleet/json_values.hpp"
#include "formats/fleet/plan_reader.hpp"
#include "formats/fleet/sheet_problem.hpp"
#include "formats/fleet/stop_file.hpp"
#include "formats/input/option_reader.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

using namespace fleet_json;
using TaskKind = fleet::Task::Kind;

constexpr std::size_t kMostBreaks = 32;
constexpr std::size_t kMostReloadDepots = 32;
constexpr std::size_t kMostPredecessors = 100;

/// `options` is where VROOM's own server takes the flags of its command.
FleetOptions read_problem_options(const JsonNode& root) {
    FleetOptions options;
    if (const JsonNode flags = root["options"]) {
        flags.expect_only({"g", "l", "t", "x", "c"});
        if (flags["c"]) options.check = flags["c"].flag();
        if (flags["g"]) options.geometry = flags["g"].flag();
        if (flags["t"]) options.threads = flags["t"].whole_number(1024);
        if (flags["x"]) options.seconds = kUsualFleetSeconds / (32 >> flags["x"].whole_number(5));
        if (flags["l"]) options.seconds = flags["l"].number(0, 1e7);
    }
    FleetOptions members;
    OptionReader reader{{&members}};
    for (const option::Description& known : option::describe({&members})) {
        const JsonNode node = root[std::string{known.row.name}.c_str()];
        if (node) reader.read(known.row.name, node.value());
    }
    return merged(members, options);
}

class ProblemReader {
public:
    explicit ProblemReader(JsonNode root) : root_{std::move(root)} {}

    FleetRequest read() && {
        root_.expect_only({"jobs",       "shipments", "vehicles", "matrices", "matrix", "options", "seconds",
                           "iterations", "seed",      "geometry", "threads",  "date",   "radius",  "balance",
                           "finish",     "change",    "check",    "plan",     "now",    "done"});
        const std::vector<JsonNode> vehicles = root_["vehicles"].elements(FleetRequest::kMostVehicles);
        if (vehicles.empty()) root_["vehicles"].refuse("must have a vehicle");
        dimensions_ = vehicles.front()["capacity"].elements(kMostDimensions).size();
        if (root_["matrix"] && root_["matrices"]) root_["matrix"].refuse("cannot stand beside matrices");
        if (root_["matrix"]) matrices_["car"].seconds = read_matrix(root_["matrix"]);
        if (root_["matrices"]) {
            for (const auto& [profile, node] : root_["matrices"].members())
                matrices_[std::string{profile}] = read_matrices(node);
        }
        for (const JsonNode& vehicle : vehicles) add_vehicle(vehicle);
        const std::vector<JsonNode> jobs = root_["jobs"].elements(FleetRequest::kMostTasks);
        for (const JsonNode& job : jobs) add_job(job);
        for (const JsonNode& shipment : root_["shipments"].elements((FleetRequest::kMostTasks - jobs.size()) / 2))
            add_shipment(shipment);
        link_jobs(jobs);
        for (const fleet::VehicleId id : request_.vehicles.ids())
            request_.vehicles[id].rules.rates =
                read_rates(vehicles[id.value]["costs"], request_.vehicles[id].rules.table);
        read_plans(vehicles);
        request_.options = read_problem_options(root_);
        return std::move(request_);
    }

private:
    fleet::Amount read_amount(const JsonNode& node) const {
        fleet::Amount amount;
        for (const JsonNode& part : node.elements(kMostDimensions))
            amount.push_back(static_cast<std::int64_t>(part.whole_number(kLargestAmount)));
        if (!amount.empty() && amount.size() != dimensions_)
            node.refuse(fmt::format("has {} numbers, but vehicles[0].capacity has {}", amount.size(), dimensions_));
        amount.resize(dimensions_);
        return amount;
    }

    /// Types that no vehicle has are passed over.
    void read_stays(const JsonNode& node, fleet::Task& task) const {
        task.stay = {read_seconds(node["setup"]), read_seconds(node["service"])};
        for (const auto& [key, part] :
             {std::pair{"setup_per_type", &fleet::Stay::setup}, {"service_per_type", &fleet::Stay::service}}) {
            if (!node[key]) continue;
            for (const auto& [type, value] : node[key].members()) {
                const Duration time = read_seconds(value, task.stay.*part);
                const auto crew = crews_.find(type);
                if (crew == crews_.end()) continue;
                auto own =
                    std::ranges::find(task.stays_of_crews, crew->second, &std::pair<fleet::CrewId, fleet::Stay>::first);
                if (own == task.stays_of_crews.end()) own = task.stays_of_crews.emplace(own, crew->second, task.stay);
                own->second.*part = time;
            }
        }
    }

    static void read_lateness(const JsonNode& node, fleet::Task& task) {
        if (!node) return;
        node.expect_only({"per_hour", "max"});
        if (task.windows.list.back().close == fleet::kNoLimit) node.refuse("needs time_windows");
        task.soften(node["per_hour"].number(0, kLargestValue), read_seconds(node["max"], fleet::kNoLimit));
    }

    /// `order` has the skills, the priority and the prize.
    fleet::Task& add_task(TaskKind kind, const JsonNode& node, const JsonNode& order) {
        WorkLimit::spend(50);
        FleetRequest::Task task{read_label(node)};
        task.rules.kind = kind;
        task.location = read_location(node);
        if (!task.location.is_given()) node["location"].refuse({});
        if (!task_ids_.try_emplace({kind, task.id}, request_.tasks.size()).second)
            node["id"].refuse(fmt::format("is {}, as is an earlier one's", task.id));
        read_stays(node, task.rules);
        task.rules.windows = read_windows(node["time_windows"]);
        read_lateness(node["late"], task.rules);
        task.rules.delivery = task.rules.pickup = fleet::Amount(dimensions_);
        task.rules.skills = read_skills(order["skills"]);
        task.rules.priority = order["priority"] ? static_cast<int>(order["priority"].whole_number(100)) : 0;
        if (order["prize"]) task.rules.prize = read_cost(order["prize"]);
        if (task.rules.prize && task.rules.priority > 0) order["prize"].refuse("cannot stand beside a priority");
        return request_.tasks.emplace_back(std::move(task)).rules;
    }

    void add_job(const JsonNode& node) {
        node.expect_only({"id", "description", "location", "location_index", "setup", "service", "setup_per_type",
                          "service_per_type", "amount", "delivery", "pickup", "skills", "priority", "time_windows",
                          "late", "prize", "release", "after"});
        if (node["amount"] && (node["delivery"] || node["pickup"]))
            node["amount"].refuse("is the old name of delivery, and cannot stand beside that or pickup");
        fleet::Task& job = add_task(TaskKind::job, node, node);
        job.delivery = read_amount(node[node["amount"] ? "amount" : "delivery"]);
        job.pickup = read_amount(node["pickup"]);
        job.release = read_seconds(node["release"]);
    }

    void link_jobs(std::span<const JsonNode> jobs) {
        for (const fleet::TaskId id : IdRange<fleet::TaskId>{jobs.size()}) {
            for (const JsonNode& earlier : jobs[id.value]["after"].elements(kMostPredecessors)) {
                const auto found = task_ids_.find({TaskKind::job, earlier.whole_number(kLargestId)});
                if (found == task_ids_.end()) earlier.refuse("names no job");
                request_.tasks[id].rules.after.push_back(found->second);
            }
        }
        if (const std::optional<fleet::TaskId> job = request_.find_cycle())
            jobs[job->value]["after"].refuse("leads round in a circle");
    }

    void add_shipment(const JsonNode& node) {
        node.expect_only({"pickup", "delivery", "amount", "skills", "priority", "prize", "max_ride"});
        for (const char* end : {"pickup", "delivery"})
            node[end].expect_only({"id", "description", "location", "location_index", "setup", "service",
                                   "setup_per_type", "service_per_type", "time_windows", "late"});
        const fleet::Amount amount = read_amount(node["amount"]);
        add_task(TaskKind::pickup, node["pickup"], node).pickup = amount;
        fleet::Task& delivery = add_task(TaskKind::delivery, node["delivery"], node);
        delivery.delivery = amount;
        delivery.max_ride = read_seconds(node["max_ride"], fleet::kNoLimit);
    }

    void add_vehicle(const JsonNode& node) {
        WorkLimit::spend(100);
        const fleet::TableId table = read_travel(node);
        FleetRequest::Vehicle vehicle{read_label(node),
                                      {.table = table},
                                      node.path(),
                                      read_location(node, "start", "start_index"),
                                      read_location(node, "end", "end_index")};
        if (!vehicle_ids_.insert(vehicle.id).second)
            node["id"].refuse(fmt::format("is {}, as is an earlier one's", vehicle.id));
        if (!vehicle.start.is_given() && !vehicle.end.is_given()) node.refuse("needs a start or an end");
        fleet::Vehicle& rules = vehicle.rules;
        if (node["capacity"].elements(kMostDimensions).size() != dimensions_)
            node["capacity"].refuse(fmt::format("must have {} numbers, as that of vehicles[0] has", dimensions_));
        rules.capacity = read_amount(node["capacity"]);
        rules.skills = read_skills(node["skills"]);
        if (node["type"]) rules.crew = crews_.try_emplace(node["type"].text(), crews_.size()).first->second;
        if (node["speed_factor"]) rules.use.pace = Duration::nearest(1 / node["speed_factor"].number(0.01, 5));
        if (node["max_tasks"]) rules.max_tasks = node["max_tasks"].whole_number(kLargestId);
        if (node["max_distance"])
            rules.max_distance = Length::nearest(static_cast<double>(node["max_distance"].whole_number(kLargestValue)));
        read_day(node, vehicle);
        if (node["reload"]) read_reloading(node["reload"], vehicle);
        request_.vehicles.push_back(std::move(vehicle));
    }

    void read_day(const JsonNode& node, FleetRequest::Vehicle& vehicle) const {
        fleet::Vehicle& rules = vehicle.rules;
        if (node["time_window"]) rules.shift = read_window(node["time_window"]);
        rules.has_fixed_start = node["fixed_start"] && node["fixed_start"].flag();
        rules.max_travel_time = read_seconds(node["max_travel_time"], fleet::kNoLimit);
        rules.max_duration = read_seconds(node["max_duration"], fleet::kNoLimit);
        for (const JsonNode& pause : node["breaks"].elements(kMostBreaks)) add_break(vehicle, pause);
        vehicle.order_breaks();
        const JsonNode rest = node["rest"];
        if (!rest) return;
        rest.expect_only({"after", "service"});
        rules.rest = {read_seconds(rest["after"]), read_seconds(rest["service"])};
        if (rules.rest.after == Duration{}) rest["after"].refuse("must be at least 1");
        if (rules.rest.service == Duration{}) rest["service"].refuse("must be at least 1");
    }

    static void read_reloading(const JsonNode& node, FleetRequest::Vehicle& vehicle) {
        node.expect_only({"locations", "location_indexes", "service", "max"});
        const std::vector<JsonNode> places = node["locations"].elements(kMostReloadDepots);
        const std::vector<JsonNode> indexes = node["location_indexes"].elements(kMostReloadDepots);
        for (std::size_t i = 0; i < std::max(places.size(), indexes.size()); ++i) {
            FleetLocation& depot =
                vehicle.depots.emplace_back(FleetLocation{.path = fmt::format("{}.locations[{}]", node.path(), i)});
            if (i < places.size()) depot.coordinate = places[i].coordinate();
            if (i < indexes.size()) depot.index = indexes[i].whole_number(kLargestValue);
        }
        if (vehicle.depots.empty()) vehicle.depots = {vehicle.start.is_given() ? vehicle.start : vehicle.end};
        vehicle.rules.reloading.service = read_seconds(node["service"]);
        if (node["max"]) vehicle.rules.reloading.most = node["max"].whole_number(kLargestId);
    }

    /// Vehicles with the same profile and options share a table. It also refuses the keys that a vehicle does not have.
    fleet::TableId read_travel(const JsonNode& vehicle) {
        const std::vector<std::pair<std::string_view, JsonNode>> members = vehicle.members();
        const std::string profile = vehicle["profile"]          ? vehicle["profile"].text()
                                    : matrices_.contains("car") ? "car"
                                                                : "";
        const auto own = matrices_.find(profile);
        std::map<std::string_view, JsonNode> options;
        for (const auto& [key, node] : members) {
            if (is_one_of(key, {"id",           "profile",   "description",  "start",          "start_index",
                                "end",          "end_index", "capacity",     "costs",          "skills",
                                "time_window",  "breaks",    "speed_factor", "max_tasks",      "max_travel_time",
                                "max_distance", "steps",     "type",         "max_duration",   "fixed_start",
                                "rest",         "reload",    "position",     "position_index", "broken"}))
                continue;
            const auto is_it = [&name = key](const option::Description& known) { return known.row.name == name; };
            if (std::ranges::none_of(of_vehicle_, is_it)) node.refuse("is no key that Chemin obeys");
            if (own != matrices_.end())
                node.refuse("cannot be obeyed, since the vehicle's profile has its own matrices");
            options.emplace(key, node);
        }
        rapidjson::StringBuffer spelling;
        for (const auto& [key, node] : options) {
            std::ranges::copy(key, spelling.Push(key.size()));
            rapidjson::Writer writer{spelling};
            node.value().Accept(writer);
        }
        const auto [entry, is_new] = tables_.try_emplace({profile, spelling.GetString()}, request_.travels.size());
        if (is_new)
            request_.travels.push_back({read_vehicle_options(vehicle, profile, options),
                                        own != matrices_.end() ? std::move(own->second) : fleet::TravelTable{}});
        return entry->second;
    }

    static Request read_vehicle_options(const JsonNode& vehicle, const std::string& profile,
                                        const std::map<std::string_view, JsonNode>& options) {
        Request request{profile};
        OptionReader reader{{&request, Service::fleet}};
        // One more at a time, so that a complaint can name the one that caused it.
        for (const auto& [key, node] : options) {
            try {
                reader.read(key, node.value());
                option::check(Service::fleet, request, 0);
            } catch (const Refusal& refusal) {
                throw Refusal{refusal.code(), fmt::format("{}.{}: {}", vehicle.path(), key, refusal.what())};
            }
        }
        return request;
    }

    fleet::Rates read_rates(const JsonNode& node, fleet::TableId table) const {
        fleet::Rates rates = usual_rates(request_, table);
        if (!node) return rates;
        node.expect_only({"fixed", "per_hour", "per_km", "per_task_hour", "per_waiting_hour"});
        rates.fixed = read_cost(node["fixed"]);
        rates.per_task_hour = read_cost(node["per_task_hour"]);
        rates.per_waiting_hour = read_cost(node["per_waiting_hour"]);
        for (const auto& [key, rate] :
             {std::pair{"per_hour", &fleet::Rates::per_hour}, {"per_km", &fleet::Rates::per_km}}) {
            if (!node[key]) continue;
            const double given = node[key].number(0, kLargestValue);
            if (request_.travels[table].own.costs.empty()) rates.*rate = given;
            // Clients spell VROOM's defaults out, also where those mean nothing.
            if (given != rates.*rate && given != fleet::Rates{}.*rate)
                node[key].refuse("cannot be obeyed, since the vehicle's profile has a matrix of costs");
        }
        return rates;
    }

    void add_break(FleetRequest::Vehicle& vehicle, const JsonNode& node) const {
        node.expect_only({"id", "time_windows", "service", "description", "max_load"});
        const FleetLabel label = read_label(node);
        if (std::ranges::count(vehicle.breaks, label.id, &FleetLabel::id) > 0)
            node["id"].refuse(fmt::format("is {}, as is an earlier one's", label.id));
        vehicle.breaks.push_back(label);
        const bool has_max_load = !node["max_load"].elements(kMostDimensions).empty();
        vehicle.rules.breaks.push_back({read_seconds(node["service"]), read_windows(node["time_windows"]),
                                        has_max_load ? read_amount(node["max_load"]) : fleet::Amount{}});
    }

    void read_plans(std::span<const JsonNode> vehicles) {
        PlanReader reader{request_, PlanReader::Match::by_id};
        for (const fleet::VehicleId id : request_.vehicles.ids()) {
            const JsonNode& node = vehicles[id.value];
            if (node["steps"] && root_["plan"]) node["steps"].refuse("cannot stand beside plan");
            reader.read_steps(node["steps"], id);
            FleetRequest::State& state = request_.vehicles[id].state;
            state.position = read_location(node, "position", "position_index");
            if (node["broken"]) state.is_broken = node["broken"].flag();
        }
        if (root_["done"]) reader.read_done(root_["done"]);
        if (root_["plan"] || root_["now"])
            reader.read_plan(root_["plan"],
                             from_seconds(static_cast<std::int64_t>(root_["now"].whole_number(kLargestValue))));
    }

    JsonNode root_;
    Request usual_travel_;
    std::vector<option::Description> of_vehicle_ = option::describe({&usual_travel_, Service::fleet});
    FleetRequest request_;
    std::size_t dimensions_ = 0;
    std::map<std::string, fleet::TravelTable> matrices_;
    std::map<std::pair<std::string, std::string>, fleet::TableId> tables_;
    std::map<std::pair<TaskKind, std::uint64_t>, fleet::TaskId> task_ids_;
    std::map<std::string, fleet::CrewId, std::less<>> crews_;
    std::set<std::uint64_t> vehicle_ids_;
};

FleetRequest read_sheets_in(const JsonNode& root, const Transaction* map) {
    root.expect_only({"stops", "vehicles", "plan", "now", "seconds", "iterations", "seed", "geometry", "threads",
                      "date", "radius", "balance", "finish", "change"});
    SheetProblem vehicles = parse_vehicles(root["vehicles"].text(), "vehicles", {}, map);
    FleetRequest request = parse_stops(root["stops"].text(), "stops", std::move(vehicles), {}, map);
    request.options = read_problem_options(root);
    if (const JsonNode now = root["now"]; now || root["plan"]) {
        const std::optional<Duration> time =
            now.value().IsNumber() ? read_seconds(now) : fleet_sheet::parse_time(now.text());
        if (!time) now.refuse("must be seconds, or a time such as 10:30");
        resume_sheets(request, root["plan"], *time);
    }
    date_sheets(request);
    return request;
}

}  // namespace

FleetRequest read_fleet_problem(std::string_view json, const Transaction* map) {
    const rapidjson::Document document = parse_json(json, kDeepestFleetJson, "The problem");
    const JsonNode root{document, ""};
    return document.IsObject() && root["stops"] ? read_sheets_in(root, map) : ProblemReader{root}.read();
}

}  // namespace chemin
