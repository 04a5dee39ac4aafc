#include "formats/fleet/answer.hpp"

#include "engine/options/options.hpp"
#include "formats/fleet/driver_sheets.hpp"
#include "formats/fleet/plan_picture.hpp"
#include "formats/fleet/plan_rows.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/problem_reader.hpp"
#include "formats/fleet/vrplib.hpp"
#include "support/work_limit.hpp"

namespace chemin {

FleetRequest read_fleet_text(std::string_view text, std::string_view source, const Transaction* map) try {
    return is_vrplib(text) ? read_vrplib(text, source) : read_fleet_problem(text, map);
} catch (const Refusal&) {
    throw;
} catch (const Error& error) {
    throw Refusal{Code::invalid_value, error.what()};
}

std::string spell_fleet_plan(const FleetResult& result, FleetFormat format, const Transaction* map) {
    switch (format) {
        case FleetFormat::csv:
        case FleetFormat::geojson: return spell_fleet_rows(result, format == FleetFormat::geojson);
        case FleetFormat::gpx: return spell_fleet_gpx(result);
        case FleetFormat::svg: return draw_fleet_plan(result, result.routes, map);
        case FleetFormat::html: return spell_driver_sheets(result, map);
        case FleetFormat::sol: return spell_vrplib_solution(result);
        default: break;
    }
    Buffer body;
    write_fleet_plan(body, result);
    return std::string{text_of(body)};
}

FleetFormat write_fleet_answer(Buffer& body, const Transaction* map, std::string_view problem,
                               const FleetOptions& options, Progress& progress) {
    const Stopwatch since_start;
    const auto format = static_cast<FleetFormat>(
        options.format.empty() ? 0 : option::Choice{kFleetFormatNames}.find("format", options.format));
    FleetRequest request = read_fleet_text(problem, "The instance", map);
    request.options = merged(merged(options, request.options), {.geometry = map != nullptr && has_lines(format)});
    append(body, spell_fleet_plan(plan_fleet(map, std::move(request), since_start, progress), format, map));
    return format;
}

}  // namespace chemin
