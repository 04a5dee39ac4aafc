#include "formats/fleet/problem_reader.hpp"

#include <fmt/core.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <set>

#include "engine/options/options.hpp"
#include "formats/input/json_node.hpp"
#include "formats/input/option_reader.hpp"
#include "support/text.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

using fleet::Matrix;
using TaskKind = fleet::Task::Kind;

constexpr std::uint64_t kLargestId = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kLargestValue = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t kLargestAmount = 100'000'000'000'000;
constexpr std::size_t kMostDimensions = 64;
constexpr std::size_t kMostWindows = 1000;
constexpr std::size_t kMostSkills = 20'000;
constexpr std::size_t kMostBreaks = 32;

Duration read_seconds(const JsonNode& node) {
    return {node ? static_cast<std::int64_t>(node.whole_number(kLargestValue)) * Duration::kPerUnit : 0};
}

fleet::Window read_window(const JsonNode& node) {
    if (!node.value().IsArray() || node.value().Size() != 2) node.refuse("must be [start, end], in seconds");
    const std::vector<JsonNode> ends = node.elements(2);
    if (!ends[0] || !ends[1]) node.refuse("needs both a start and an end");
    const fleet::Window window{read_seconds(ends[0]), read_seconds(ends[1])};
    if (window.close < window.open) node.refuse("ends before it starts");
    return window;
}

fleet::Windows read_windows(const JsonNode& node) {
    if (!node) return {};
    std::vector<fleet::Window> given;
    std::ranges::transform(node.elements(kMostWindows), std::back_inserter(given), read_window);
    if (given.empty()) node.refuse("must have a window; leave it out for any time");
    std::ranges::sort(given);
    fleet::Windows windows{{given.front()}};
    for (const fleet::Window& window : given) {
        if (window.open > windows.list.back().close) windows.list.push_back(window);
        windows.list.back().close = std::max(windows.list.back().close, window.close);
    }
    return windows;
}

fleet::Skills read_skills(const JsonNode& node) {
    std::set<std::uint32_t> skills;
    for (const JsonNode& skill : node.elements(kMostSkills))
        skills.insert(static_cast<std::uint32_t>(skill.whole_number(kLargestValue)));
    return {skills.begin(), skills.end()};
}

FleetLocation read_location(const JsonNode& holder, const char* key, const char* index_key) {
    FleetLocation location{.path = holder[key].path()};
    if (holder[key]) location.coordinate = holder[key].coordinate();
    if (holder[index_key]) location.index = holder[index_key].whole_number(kLargestValue);
    return location;
}

FleetLabel read_label(const JsonNode& node) {
    return {node["id"].whole_number(kLargestId), node["description"] ? node["description"].text() : ""};
}

/// Null, as OSRM's tables have it, and what does not fit 31 bits both mean that there is no way.
Matrix read_matrix(const JsonNode& node) {
    if (!node) return {};
    const std::vector<JsonNode> rows = node.elements(static_cast<std::size_t>(std::sqrt(FleetRequest::kMostCells)));
    if (rows.empty()) node.refuse("must not be empty");
    for (const JsonNode& row : rows) {
        if (!row.value().IsArray() || row.value().Size() != rows.size())
            row.refuse(fmt::format("must be an array of {} numbers, one for each row", rows.size()));
    }
    Matrix matrix{rows.size() + 1};
    for (std::size_t from = 0; from < rows.size(); ++from) {
        WorkLimit::spend(rows.size() / 8);
        for (unsigned to = 0; to < rows.size(); ++to) {
            const JsonValue& cell = rows[from].value()[to];
            const std::uint64_t value =
                cell.IsUint() ? cell.GetUint()
                : cell.IsNull()
                    ? Matrix::kNoWay
                    : JsonNode{cell, fmt::format("{}[{}]", rows[from].path(), to)}.whole_number(kLargestValue);
            matrix(fleet::LocationId{from + 1}, fleet::LocationId{to + 1}) =
                static_cast<Matrix::Value>(std::min<std::uint64_t>(value, Matrix::kNoWay));
        }
    }
    return matrix;
}

fleet::TravelTable read_matrices(const JsonNode& node) {
    node.expect_only({"durations", "distances", "costs"});
    fleet::TravelTable table{read_matrix(node["durations"]), read_matrix(node["distances"]),
                             read_matrix(node["costs"])};
    for (const Matrix* other : {&table.metres, &table.costs}) {
        if (other->empty() || table.seconds.empty()) continue;
        if (other->size() != table.seconds.size())
            node[other == &table.metres ? "distances" : "costs"].refuse("must have as many rows as durations");
        for (const fleet::LocationId from : IdRange<fleet::LocationId>{other->size()}) {
            for (const fleet::LocationId to : IdRange<fleet::LocationId>{other->size()}) {
                if ((*other)(from, to) == Matrix::kNoWay) table.seconds(from, to) = Matrix::kNoWay;
            }
        }
    }
    return table;
}

/// `options` is where VROOM's own server takes the flags of its command.
FleetOptions read_problem_options(const JsonNode& root) {
    FleetOptions options;
    if (const JsonNode flags = root["options"]) {
        flags.expect_only({"g", "l", "t", "x", "c"});
        if (flags["c"] && flags["c"].flag())
            flags["c"].refuse("asks for VROOM's plan mode, which Chemin does not have");
        if (flags["g"]) options.geometry = flags["g"].flag();
        if (flags["t"]) options.threads = flags["t"].whole_number(1024);
        if (flags["x"]) options.seconds = kUsualFleetSeconds / (32 >> flags["x"].whole_number(5));
        if (flags["l"]) options.seconds = flags["l"].number(0, 1e7);
    }
    if (root["seconds"]) options.seconds = root["seconds"].number(0, 1e7);
    if (root["iterations"]) options.iterations = root["iterations"].whole_number(kLargestId);
    if (root["seed"]) options.seed = root["seed"].whole_number(kLargestId);
    if (root["geometry"]) options.geometry = root["geometry"].flag();
    return options;
}

class ProblemReader {
public:
    explicit ProblemReader(JsonNode root) : root_{std::move(root)} {}

    FleetRequest read() && {
        root_.expect_only({"jobs", "shipments", "vehicles", "matrices", "matrix", "options", "seconds", "iterations",
                           "seed", "geometry"});
        const std::vector<JsonNode> vehicles = root_["vehicles"].elements(FleetRequest::kMostVehicles);
        if (vehicles.empty()) root_["vehicles"].refuse("must have a vehicle");
        dimensions_ = vehicles.front()["capacity"].elements(kMostDimensions).size();
        if (root_["matrix"] && root_["matrices"]) root_["matrix"].refuse("cannot stand beside matrices");
        if (root_["matrix"]) matrices_["car"].seconds = read_matrix(root_["matrix"]);
        if (root_["matrices"]) {
            for (const auto& [profile, node] : root_["matrices"].members())
                matrices_[std::string{profile}] = read_matrices(node);
        }
        for (const JsonNode& job : root_["jobs"].elements(FleetRequest::kMostTasks)) add_job(job);
        for (const JsonNode& shipment :
             root_["shipments"].elements((FleetRequest::kMostTasks - request_.tasks.size()) / 2))
            add_shipment(shipment);
        for (const JsonNode& vehicle : vehicles) add_vehicle(vehicle);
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

    /// `order` has the skills and the priority.
    fleet::Task& add_task(TaskKind kind, const JsonNode& node, const JsonNode& order) {
        WorkLimit::spend(50);
        FleetRequest::Task task{read_label(node)};
        task.rules.kind = kind;
        task.location = read_location(node, "location", "location_index");
        if (!task.location.is_given()) node["location"].refuse({});
        if (!task_ids_.try_emplace({kind, task.id}, request_.tasks.size()).second)
            node["id"].refuse(fmt::format("is {}, as is an earlier one's", task.id));
        task.rules.setup = read_seconds(node["setup"]);
        task.rules.service = read_seconds(node["service"]);
        task.rules.windows = read_windows(node["time_windows"]);
        task.rules.delivery = task.rules.pickup = fleet::Amount(dimensions_);
        task.rules.skills = read_skills(order["skills"]);
        task.rules.priority = order["priority"] ? static_cast<int>(order["priority"].whole_number(100)) : 0;
        return request_.tasks.emplace_back(std::move(task)).rules;
    }

    void add_job(const JsonNode& node) {
        node.expect_only({"id", "description", "location", "location_index", "setup", "service", "amount", "delivery",
                          "pickup", "skills", "priority", "time_windows"});
        if (node["amount"] && (node["delivery"] || node["pickup"]))
            node["amount"].refuse("is the old name of delivery, and cannot stand beside that or pickup");
        fleet::Task& job = add_task(TaskKind::job, node, node);
        job.delivery = read_amount(node[node["amount"] ? "amount" : "delivery"]);
        job.pickup = read_amount(node["pickup"]);
    }

    void add_shipment(const JsonNode& node) {
        node.expect_only({"pickup", "delivery", "amount", "skills", "priority"});
        for (const char* end : {"pickup", "delivery"})
            node[end].expect_only(
                {"id", "description", "location", "location_index", "setup", "service", "time_windows"});
        const fleet::Amount amount = read_amount(node["amount"]);
        add_task(TaskKind::pickup, node["pickup"], node).pickup = amount;
        add_task(TaskKind::delivery, node["delivery"], node).delivery = amount;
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
        if (node["time_window"]) rules.shift = read_window(node["time_window"]);
        rules.rates = read_rates(node["costs"], request_.travels[table]);
        if (node["speed_factor"]) rules.pace = Duration::nearest(1 / node["speed_factor"].number(0.01, 5));
        if (node["max_tasks"]) rules.max_tasks = node["max_tasks"].whole_number(kLargestId);
        if (node["max_travel_time"]) rules.max_travel_time = read_seconds(node["max_travel_time"]);
        if (node["max_distance"])
            rules.max_distance = Length::nearest(static_cast<double>(node["max_distance"].whole_number(kLargestValue)));
        for (const JsonNode& pause : node["breaks"].elements(kMostBreaks)) add_break(vehicle, pause);
        for (const JsonNode& step : node["steps"].elements(FleetRequest::kMostTasks + kMostBreaks + 2))
            add_step(vehicle, step);
        request_.vehicles.push_back(std::move(vehicle));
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
            if (is_one_of(key, {"id", "profile", "description", "start", "start_index", "end", "end_index", "capacity",
                                "costs", "skills", "time_window", "breaks", "speed_factor", "max_tasks",
                                "max_travel_time", "max_distance", "steps"}))
                continue;
            if (std::ranges::count(of_vehicle_, key, [](const option::Description& known) { return known.row.name; }) ==
                0)
                node.refuse("is no key that Chemin obeys");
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
        OptionReader reader{{&request, Service::vehicle}};
        // One more at a time, so that a complaint can name the one that caused it.
        for (const auto& [key, node] : options) {
            try {
                reader.read(key, node.value());
                option::check(Service::vehicle, request, 0);
            } catch (const Refusal& refusal) {
                throw Refusal{refusal.code(), fmt::format("{}.{}: {}", vehicle.path(), key, refusal.what())};
            }
        }
        return request;
    }

    static fleet::Rates read_rates(const JsonNode& node, const FleetRequest::Travel& travel) {
        fleet::Rates rates = usual_rates(travel);
        if (!node) return rates;
        node.expect_only({"fixed", "per_hour", "per_km"});
        if (node["fixed"]) rates.fixed = node["fixed"].number(0, kLargestValue);
        for (const auto& [key, rate] :
             {std::pair{"per_hour", &fleet::Rates::per_hour}, {"per_km", &fleet::Rates::per_km}}) {
            if (!node[key]) continue;
            const double given = node[key].number(0, kLargestValue);
            if (travel.own.costs.empty()) rates.*rate = given;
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

    /// It may have all that a plan says of a step, so that a plan can be given back.
    void add_step(FleetRequest::Vehicle& vehicle, const JsonNode& node) {
        constexpr auto kTypes = std::to_array<std::string_view>({"job", "pickup", "delivery", "start", "break", "end"});
        node.expect_only({"type", "id", "job", "description", "location", "location_index", "offset", "arrival",
                          "duration", "distance", "setup", "service", "waiting_time", "load", "violations"});
        const std::optional<TaskKind> kind = named<TaskKind>(kTypes, node["type"].text());
        if (!kind) node["type"].refuse("must be start, job, pickup, delivery, break or end");
        if (*kind > TaskKind::delivery) return;
        const auto found = task_ids_.find({*kind, node["id"].whole_number(kLargestId)});
        if (found == task_ids_.end()) node["id"].refuse(fmt::format("names no {}", node["type"].text()));
        if (!planned_.insert(found->second).second) node["id"].refuse("names the task of an earlier step");
        vehicle.first_plan.push_back(found->second);
    }

    JsonNode root_;
    Request usual_travel_;
    std::vector<option::Description> of_vehicle_ = option::describe({&usual_travel_, Service::vehicle});
    FleetRequest request_;
    std::size_t dimensions_ = 0;
    std::map<std::string, fleet::TravelTable> matrices_;
    std::map<std::pair<std::string, std::string>, fleet::TableId> tables_;
    std::map<std::pair<TaskKind, std::uint64_t>, fleet::TaskId> task_ids_;
    std::set<std::uint64_t> vehicle_ids_;
    std::set<fleet::TaskId> planned_;
};

}  // namespace

FleetRequest read_fleet_problem(std::string_view json) {
    constexpr std::size_t kDeepest = 32;
    const rapidjson::Document document = parse_json(json, kDeepest, "The problem");
    return ProblemReader{{document, ""}}.read();
}

}  // namespace chemin
