#include "formats/fleet/plan_writer.hpp"

#include <fmt/format.h>

#include "formats/fleet/problem_reader.hpp"
#include "formats/json/geojson.hpp"

namespace chemin {
namespace {

double in_units(const FleetResult& result, std::int64_t parts) {
    return static_cast<double>(parts) / static_cast<double>(result.parts_of_unit);
}

class PlanWriter {
public:
    PlanWriter(Buffer& body, const FleetResult& result) : json_{body}, result_{result} {}

    void write() {
        json_.object([&] {
            json_.member("code", 0);
            json_.key("summary").object([&] { write_summary(); });
            write_each("unassigned", result_.unassigned, &PlanWriter::write_unassigned);
            write_each("routes", result_.routes, &PlanWriter::write_route);
        });
    }

private:
    void write_each(std::string_view key, const auto& items, auto write_members) {
        json_.key(key).array([&] {
            for (const auto& item : items) json_.object([&] { (this->*write_members)(item); });
        });
    }

    /// An id may need all 64 bits.
    void write_id(std::string_view key, std::uint64_t id) {
        json_.key(key).raw(20, [&](char* out) { return fmt::format_to(out, "{}", id); });
    }

    void write_label(std::string_view key, const FleetLabel& label) {
        write_id(key, label.id);
        if (!label.description.empty()) json_.member("description", label.description);
    }

    void write_location(const FleetLocation& location) {
        if (location.coordinate) json_.member("location", *location.coordinate);
        if (location.index) json_.member("location_index", *location.index);
    }

    void write_amount(std::string_view key, const fleet::Amount& amount) {
        if (amount.empty()) return;
        json_.key(key).array([&] {
            for (const std::int64_t parts : amount)
                result_.parts_of_unit == 1 ? json_.value(parts) : json_.value(in_units(result_, parts));
        });
    }

    /// Only VROOM's plan mode has violations.
    void write_times(const auto& holder) {
        json_.member("setup", holder.setup);
        json_.member("service", holder.service);
        json_.member("duration", holder.duration);
        json_.member("waiting_time", holder.waiting_time);
        if (result_.has_distances) json_.member("distance", holder.distance);
        json_.key("violations").array([] {});
    }

    void write_sums(const FleetResult::Totals& totals) {
        json_.member("cost", totals.cost);
        if (totals.price) json_.member("price", Rounded<4>{*totals.price});
        write_amount("delivery", totals.delivery);
        write_amount("amount", totals.delivery);
        write_amount("pickup", totals.pickup);
        json_.member("priority", totals.priority);
        write_times(totals);
    }

    void write_summary() {
        json_.member("routes", result_.routes.size());
        json_.member("unassigned", result_.unassigned.size());
        write_sums(result_.summary);
        json_.key("computing_times").object([&] {
            json_.member("loading", std::llround(1000 * result_.loading_seconds));
            json_.member("solving", std::llround(1000 * result_.solving_seconds));
            json_.member("routing", std::llround(1000 * result_.routing_seconds));
        });
    }

    void write_unassigned(const FleetResult::Unassigned& task) {
        write_label("id", task.label);
        json_.member("type", task.type);
        write_location(task.location);
        json_.member("reason", task.reason);
        json_.member("detail", task.detail);
    }

    void write_route(const FleetResult::Route& route) {
        write_label("vehicle", route.vehicle);
        write_sums(route);
        write_each("steps", route.steps, &PlanWriter::write_step);
        if (!route.line.empty()) write_line(json_.key("geometry"), route.line, Geometries::polyline);
    }

    void write_step(const FleetResult::Step& step) {
        json_.member("type", step.type);
        if (step.label) write_label("id", *step.label);
        if (step.label && step.type != "break") write_id("job", step.label->id);
        write_location(step.location);
        if (step.offset) json_.member("offset", Rounded<1>{*step.offset});
        json_.member("arrival", step.arrival);
        write_amount("load", step.load);
        write_times(step);
    }

    Json json_;
    const FleetResult& result_;
};

Feature::Property name_of_label(const FleetLabel& label) {
    return label.description.empty() ? fmt::to_string(label.id) : label.description;
}

/// Nothing for a timestamp.
Feature::Property time_of_day(std::int64_t seconds) {
    constexpr std::int64_t kMonth = std::int64_t{31} * 86'400;
    if (seconds > kMonth) return {};
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

Feature::Property load_property(const FleetResult& result, const fleet::Amount& load) {
    std::vector<double> units;
    for (const std::int64_t parts : load) units.push_back(in_units(result, parts));
    if (units.size() == 1) return units.front();
    return fmt::to_string(fmt::join(units, " "));
}

void add_feature_at(std::vector<Feature>& features, const FleetLocation& location,
                    std::vector<Feature::Property> properties) {
    features.push_back({std::move(properties)});
    if (location.coordinate) features.back().geometry = location.coordinate->place();
}

}  // namespace

void write_fleet_plan(Buffer& body, const FleetResult& result) { PlanWriter{body, result}.write(); }

void write_fleet_refusal(Buffer& body, const Refusal& refusal) {
    constexpr int kInputError = 2;
    constexpr int kRoutingError = 3;
    Json json{body};
    json.object([&] {
        json.member("code", refusal.code() == Code::no_segment || refusal.code() == Code::no_route ? kRoutingError
                                                                                                   : kInputError);
        json.member("error", refusal.what());
    });
}

void write_fleet_answer(Buffer& body, const Transaction* map, std::string_view problem, const FleetOptions& options,
                        Progress& progress) {
    const Stopwatch since_start;
    FleetRequest request = read_fleet_problem(problem);
    request.options = merged(options, request.options);
    write_fleet_plan(body, plan_fleet(map, std::move(request), since_start, progress));
}

std::vector<std::string> fleet_plan_columns() {
    return {"vehicle", "order",   "type",         "id",      "status", "duration", "distance",
            "time",    "arrival", "waiting_time", "service", "load",   "offset"};
}

std::vector<Feature> fleet_plan_features(const FleetResult& result) {
    using Property = Feature::Property;
    const auto distance = [&](std::int64_t metres) { return result.has_distances ? Property{metres} : Property{}; };
    std::vector<Feature> features;
    for (const FleetResult::Route& route : result.routes) {
        const Property vehicle = name_of_label(route.vehicle);
        if (!route.line.empty())
            features.push_back(
                {{vehicle, {}, "route", {}, "Ok", route.duration, distance(route.distance)}, route.line});
        std::int64_t order = 0;
        for (const FleetResult::Step& step : route.steps) {
            add_feature_at(
                features, step.location,
                {vehicle, order++, std::string{step.type}, step.label ? name_of_label(*step.label) : Property{}, "Ok",
                 step.duration, distance(step.distance), time_of_day(step.arrival + step.waiting_time), step.arrival,
                 step.waiting_time, step.setup + step.service, load_property(result, step.load),
                 step.offset ? Property{std::round(*step.offset)} : Property{}});
        }
    }
    for (const FleetResult::Unassigned& task : result.unassigned)
        add_feature_at(features, task.location,
                       {{}, {}, std::string{task.type}, name_of_label(task.label), std::string{task.reason}});
    return features;
}

}  // namespace chemin
