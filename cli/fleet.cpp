#include "engine/fleet/fleet.hpp"

#include <fmt/format.h>

#include "cli/interruption.hpp"
#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "cli/result_file.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/problem_reader.hpp"
#include "formats/fleet/stop_file.hpp"
#include "formats/input/coordinates.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

void check_fleet_arguments(const FleetArguments& arguments) {
    const QueryArguments& query = arguments.query;
    if (arguments.problem.empty() == arguments.stops.empty()) throw UsageError{"give either PROBLEM or --stops"};
    if (!arguments.stops.empty() && (query.map.empty() || arguments.depot.empty()))
        throw UsageError{"--stops needs --map and --depot"};
    if (query.map.empty() && !query.traffic.empty()) throw UsageError{"--traffic needs --map"};
    if (arguments.stops.empty() && (!query.options.empty() || !query.areas.empty() || !query.profile.empty()))
        throw UsageError{"a problem gives each vehicle its own profile and options; the flags are for --stops"};
}

FleetRequest read_stop_file(const FleetArguments& arguments, const OpenedMap& map, Console console) {
    const SimpleFleet vans{.vehicles = arguments.vehicles,
                           .capacity = arguments.capacity,
                           .depot = parse_coordinate(arguments.depot),
                           .shift = arguments.shift.empty() ? fleet::Window{} : parse_shift(arguments.shift),
                           .service = Duration::nearest(arguments.service),
                           .travel = map.request(Service::batch)};
    StopFile file = parse_stops(read_text(arguments.stops), arguments.stops.string(), vans);
    if (!file.unread_columns.empty())
        console.err << printable(fmt::format("chemin: {}: these columns are not read: {}", arguments.stops.string(),
                                             fmt::join(file.unread_columns, ", ")))
                    << '\n';
    return std::move(file.request);
}

/// A problem gets VROOM's JSON, and stops get rows, unless a flag or the file's name says otherwise.
OutputArguments with_fleet_format(const FleetArguments& arguments) {
    OutputArguments output = arguments.output;
    const std::string extension = lower_case(output.file.extension().string());
    const bool is_json =
        extension == ".json" || (arguments.stops.empty() && !is_one_of(extension, {".csv", ".geojson"}));
    if (output.format.empty() && is_json) output.format = "json";
    return output;
}

void write_plan(const FleetResult& result, ResultFile& file) {
    if (file.writer()) {
        const bool has_lines = file.writer()->format == FeatureWriter::Format::geojson;
        for (const Feature& feature : fleet_plan_features(result)) {
            if (has_lines || !std::holds_alternative<Feature::Line>(feature.geometry))
                file.add(file.writer()->spell(feature));
        }
    } else {
        Buffer body;
        write_fleet_plan(body, result);
        file.add(text_of(body));
    }
    file.finish();
}

}  // namespace

void run_fleet(const FleetArguments& arguments, unsigned threads, Console console) {
    check_fleet_arguments(arguments);
    ProgressBar bar{console.err};
    const FleetRun run{.progress = bar, .is_interrupted = Interruption::has_come};
    ResultFile file{with_fleet_format(arguments), {fleet_plan_columns(), true}, console.out};
    std::optional<OpenedMap> map;
    if (!arguments.query.map.empty()) map.emplace(arguments.query, console).expect_roads("fleet");
    try {
        FleetRequest request = arguments.stops.empty() ? read_fleet_problem(read_text(arguments.problem))
                                                       : read_stop_file(arguments, *map, console);
        RequestText flags;
        for (const auto& [name, value] : arguments.options) flags.add(name, value);
        const bool draws = map && file.writer() && file.writer()->format == FeatureWriter::Format::geojson;
        request.options =
            read_fleet_options(flags).or_else(request.options).or_else({.geometry = draws, .threads = threads});
        const Interruption interruption;
        const FleetResult result = plan_fleet(map ? &map->engine() : nullptr, std::move(request), run);
        bar.erase();
        write_plan(result, file);
        if (!result.unassigned.empty())
            console.err << fmt::format("chemin: tasks that no vehicle serves: {}\n", result.unassigned.size());
    } catch (const Refusal& refusal) {
        // VROOM's clients look for an error where the plan would be.
        Buffer body;
        write_fleet_refusal(body, refusal);
        if (!file.writer() && arguments.output.file.empty()) console.out << text_of(body) << '\n';
        throw;
    }
}

}  // namespace chemin
