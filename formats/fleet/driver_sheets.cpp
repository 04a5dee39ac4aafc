#include "formats/fleet/driver_sheets.hpp"

#include <fmt/format.h>

#include "formats/fleet/plan_picture.hpp"
#include "formats/fleet/plan_rows.hpp"
#include "formats/route_export.hpp"
#include "support/time_zone.hpp"
#include "support/xml.hpp"

namespace chemin {
namespace {

constexpr std::string_view kSheetHead = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Drivers' sheets</title>
<style>
body { font: 11pt sans-serif; max-width: 60em; margin: 1em auto; }
section + section { break-before: page; margin-top: 3em; }
h1 { font-size: 16pt; margin: 0; }
svg { width: 100%; max-height: 9cm; }
table { width: 100%; border-collapse: collapse; }
th, td { text-align: left; padding: .25em .5em; border-bottom: 1px solid #bbb; }
tr { break-inside: avoid; }
.done { color: #666; text-decoration: line-through; }
</style></head><body>
)";

/// For each `FleetStep::Type`.
constexpr auto kWordsOfSteps = std::to_array<std::string_view>(
    {"", "Pick up: ", "Deliver: ", "Take over: ", "Start", "Reload", "Break", "Rest", "Position", "End"});

/// `08:30`, with `+1` for the next day.
std::string minute_of(const FleetResult& result, std::int64_t time) {
    if (time_on_clock(result, time).empty()) return std::to_string(time);
    const std::int64_t minutes = (result.date ? result.date->time_of_day(time) : time) / 60;
    const std::int64_t days = minutes / 60 / 24;
    return fmt::format("{:02}:{:02}{}", minutes / 60 % 24, minutes % 60, days > 0 ? fmt::format(" +{}", days) : "");
}

std::string title_of(const FleetStep& step) {
    const std::string name = step.label ? step.label->name() : "";
    if (step.type == FleetStep::Type::pause) return step.label && !step.label->description.empty() ? name : "Break";
    std::string title = std::string{kWordsOfSteps.at(static_cast<std::size_t>(step.type))} + name;
    if (!step.giver.empty()) title += ", from " + step.giver;
    if (const std::optional<Coordinate>& place = step.location.coordinate;
        place && step.type == FleetStep::Type::transfer)
        title += fmt::format(" at latitude {:.5f}, longitude {:.5f}", place->lat(), place->lon());
    return title;
}

std::string html_row(std::string_view tag, std::vector<std::string> cells, const FleetResult& result,
                     std::span<const std::string> own, bool is_done = false) {
    const std::size_t width = cells.size() + result.columns.size();
    cells.insert(cells.end(), own.begin(), own.end());
    cells.resize(width);
    std::string row = is_done ? "<tr class=\"done\">" : "<tr>";
    for (const std::string& cell : cells) row += fmt::format("<{0}>{1}</{0}>", tag, xml_escaped(cell));
    return row + "</tr>\n";
}

std::string row_of_step(const FleetResult& result, const FleetStep& step, std::size_t number) {
    const auto unless_none = [&](const fleet::Amount& amount) {
        return std::ranges::count(amount, 0) == std::ssize(amount) ? "" : spell_amount(result, amount);
    };
    const fleet::Window any;
    const std::string window =
        step.window == any
            ? ""
            : fmt::format("{}–{}",
                          step.window.open == any.open ? "" : minute_of(result, whole_seconds(step.window.open)),
                          step.window.close == any.close ? "" : minute_of(result, whole_seconds(step.window.close)));
    const std::int64_t stay = step.setup + step.service;
    return html_row("td",
                    {step.is_task() ? std::to_string(number) : "", minute_of(result, step.begin()), title_of(step),
                     window, stay > 0 ? std::to_string((stay + 59) / 60) : "", unless_none(step.delivery),
                     unless_none(step.pickup), spell_amount(result, step.load)},
                    result, step.label ? std::span{step.label->cells} : std::span<const std::string>{}, step.is_done);
}

std::string sheet_of(const FleetResult& result, const FleetResult::Route& route, const Transaction* map) {
    std::string html =
        fmt::format("<section>\n<h1>{}{}</h1>\n<p>{}{} to {}. Stops: {}. Driving: {} min{}.</p>\n",
                    route.vehicle.description.empty() ? "Vehicle " : "", xml_escaped(route.vehicle.name()),
                    result.date ? result.date->day + ", " : "", minute_of(result, route.steps.front().arrival),
                    minute_of(result, route.steps.back().arrival),
                    std::ranges::count_if(route.steps, &FleetStep::is_task), (route.duration + 30) / 60,
                    result.has_distances ? fmt::format(", {:.1f} km", static_cast<double>(route.distance) / 1000) : "");
    if (route.steps.back().type != FleetStep::Type::end) html += "<p>It has broken down.</p>\n";
    if (route.steps.front().location.coordinate) html += draw_fleet_plan(result, {&route, 1}, map);
    html += "<table><thead>" +
            html_row("th", {"No.", "Time", "Stop", "Open", "Minutes", "Bring", "Take", "On board"}, result,
                     result.columns) +
            "</thead>\n";
    std::size_t number = 0;
    for (const FleetStep& step : route.steps) html += row_of_step(result, step, number += step.is_task() ? 1 : 0);
    return html + "</table>\n</section>\n";
}

}  // namespace

std::string spell_driver_sheets(const FleetResult& result, const Transaction* map) {
    std::string html{kSheetHead};
    for (const FleetResult::Route& route : result.routes) html += sheet_of(result, route, map);
    if (result.unassigned.empty()) return html + "</body></html>\n";
    html += "<section>\n<h1>Left out</h1>\n<table><thead>" +
            html_row("th", {"Stop", "Why", "Goods on"}, result, result.columns) + "</thead>\n";
    for (const FleetResult::Unassigned& task : result.unassigned)
        html += html_row("td", {task.label.name(), std::string{task.detail}, task.holder ? task.holder->name() : ""},
                         result, task.label.cells);
    return html + "</table>\n</section>\n</body></html>\n";
}

std::string spell_fleet_gpx(const FleetResult& result) {
    std::string routes;
    std::string tracks;
    for (const FleetResult::Route& route : result.routes) {
        const std::string name = xml_escaped(route.vehicle.name());
        routes += fmt::format("<rte><name>{}</name>\n", name);
        for (const FleetStep& step : route.steps) {
            if (!step.location.coordinate || step.is_done) continue;
            const std::string time =
                result.date ? spell({std::chrono::seconds{result.date->timestamp(step.begin())}, false}) : "";
            routes += fmt::format("<rtept {}>{}<name>{}</name><desc>{}</desc></rtept>\n",
                                  gpx_attributes(step.location.coordinate->place()),
                                  time.empty() ? "" : "<time>" + time + "</time>", xml_escaped(title_of(step)),
                                  minute_of(result, step.begin()));
        }
        routes += "</rte>\n";
        if (route.line.empty()) continue;
        tracks += fmt::format("<trk><name>{}</name><trkseg>\n", name);
        for (const api::Place place : route.line) tracks += fmt::format("<trkpt {}/>\n", gpx_attributes(place));
        tracks += "</trkseg></trk>\n";
    }
    return gpx_file(routes + tracks);
}

}  // namespace chemin
