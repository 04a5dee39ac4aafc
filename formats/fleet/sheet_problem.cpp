#include "formats/fleet/sheet_problem.hpp"

#include "formats/fleet/plan_reader.hpp"
#include "graph/calendar.hpp"

namespace chemin {

void resume_sheets(FleetRequest& request, const JsonNode& plan, Duration now) {
    const auto is_before = [&](const FleetRequest::Vehicle& vehicle) { return now < vehicle.rules.shift.open; };
    const auto is_in_night = [&](const FleetRequest::Vehicle& vehicle) {
        return now + kDay <= vehicle.rules.shift.close && vehicle.rules.shift.close < fleet::kNoLimit;
    };
    if (std::ranges::all_of(request.vehicles, is_before) && std::ranges::any_of(request.vehicles, is_in_night))
        now += kDay;
    PlanReader{request, PlanReader::Match::by_name}.read_plan(plan, now);
}

void date_sheets(FleetRequest& request) {
    const auto has_shift = [](const FleetRequest::Vehicle& vehicle) { return vehicle.rules.shift != fleet::Window{}; };
    if (request.options.date.empty() && !request.day && std::ranges::any_of(request.vehicles, has_shift))
        request.options.date = "today";
}

}  // namespace chemin
