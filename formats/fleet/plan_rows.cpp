#include "formats/fleet/plan_rows.hpp"

#include <fmt/format.h>

#include "formats/feature_writer.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr auto kPlanColumns =
    std::to_array<std::string_view>({"vehicle", "order", "type", "id", "status", "duration", "distance", "time",
                                     "arrival", "waiting_time", "service", "load", "offset"});

Feature::Property load_property(const FleetResult& result, const fleet::Amount& load) {
    if (load.size() == 1) return result.in_units(load.front());
    return spell_amount(result, load);
}

std::string status_of(const FleetStep& step) {
    std::vector<std::string_view> causes;
    for (const FleetViolation& violation : step.violations) causes.push_back(violation.cause);
    if (!causes.empty()) return fmt::to_string(fmt::join(causes, " "));
    return step.is_done ? "done" : step.lateness > 0 ? "late" : "Ok";
}

void add_feature_at(std::vector<Feature>& features, const FleetLocation& location,
                    std::vector<Feature::Property> properties, const std::optional<FleetLabel>& label) {
    properties.resize(kPlanColumns.size());
    if (label) properties.insert(properties.end(), label->cells.begin(), label->cells.end());
    features.push_back({std::move(properties)});
    if (location.coordinate) features.back().geometry = location.coordinate->place();
}

std::vector<std::string> fleet_plan_columns(const FleetResult& result) {
    std::vector<std::string> names(kPlanColumns.begin(), kPlanColumns.end());
    for (std::string name : result.columns) {
        while (std::ranges::count(names, lower_case(name), lower_case) > 0) name.insert(0, "stop_");
        names.push_back(std::move(name));
    }
    return names;
}

std::vector<Feature> fleet_plan_features(const FleetResult& result) {
    using Property = Feature::Property;
    const auto distance = [&](std::int64_t metres) { return result.has_distances ? Property{metres} : Property{}; };
    std::vector<Feature> features;
    for (const FleetResult::Route& route : result.routes) {
        const Property vehicle = route.vehicle.name();
        if (!route.line.empty())
            features.push_back(
                {{vehicle, {}, "route", {}, "Ok", route.duration, distance(route.distance)}, route.line});
        std::int64_t order = 0;
        for (const FleetStep& step : route.steps) {
            add_feature_at(
                features, step.location,
                {vehicle, order++, std::string{name_of(step.type)}, step.label ? step.label->name() : Property{},
                 status_of(step), step.duration, distance(step.distance), time_on_clock(result, step.begin()),
                 step.arrival, step.waiting_time, step.setup + step.service, load_property(result, step.load),
                 step.offset ? Property{std::round(*step.offset)} : Property{}},
                step.label);
        }
    }
    for (const FleetResult::Unassigned& task : result.unassigned)
        add_feature_at(features, task.location,
                       {{}, {}, std::string{name_of(task.type)}, task.label.name(), std::string{task.reason}},
                       task.label);
    return features;
}

}  // namespace

std::string time_on_clock(const FleetResult& result, std::int64_t time) {
    constexpr std::int64_t kMonth = std::int64_t{31} * 86'400;
    const std::int64_t seconds = result.date ? result.date->time_of_day(time) : time;
    if (seconds < 0 || seconds > kMonth) return {};
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string spell_amount(const FleetResult& result, const fleet::Amount& amount) {
    std::vector<double> units;
    for (const std::int64_t parts : amount) units.push_back(result.in_units(parts));
    return fmt::to_string(fmt::join(units, " "));
}

std::string spell_fleet_rows(const FleetResult& result, bool is_geojson) {
    const FeatureWriter writer{is_geojson ? FeatureWriter::Format::geojson : FeatureWriter::Format::csv_of_points,
                               fleet_plan_columns(result), std::ssize(result.columns)};
    std::string rows;
    for (const Feature& feature : fleet_plan_features(result)) {
        if (is_geojson || !std::holds_alternative<Feature::Line>(feature.geometry))
            rows.append(rows.empty() ? "" : writer.separator()).append(writer.spell(feature));
    }
    return writer.head().append(rows).append(writer.tail());
}

}  // namespace chemin
