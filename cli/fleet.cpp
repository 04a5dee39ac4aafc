#include "engine/fleet/fleet.hpp"

#include <fmt/format.h>

#include <climits>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "cli/result_file.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/problem_reader.hpp"
#include "formats/fleet/stop_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct FleetArguments : MapArguments {
    std::filesystem::path problem;
    FleetOptions options{.stop = Interruption::has_come};
    OutputArguments output;

    // In the place of a problem.
    std::filesystem::path stops;
    std::size_t vehicles = 1;
    std::optional<double> capacity;
    std::string depot;
    std::string shift;
    std::size_t service = 0;
};

void check_fleet_arguments(const FleetArguments& arguments) {
    if (arguments.capacity) as_usage([&] { option::Number{0, 1e14}.check("--capacity", *arguments.capacity); });
    if (arguments.problem.empty() == arguments.stops.empty()) throw UsageError{"give either PROBLEM or --stops"};
    if (!arguments.stops.empty() && (arguments.map.empty() || arguments.depot.empty()))
        throw UsageError{"--stops needs --map and --depot"};
    if (arguments.map.empty() && !arguments.traffic.empty()) throw UsageError{"--traffic needs --map"};
    if (arguments.stops.empty() && (arguments.given->has_read_any() || !arguments.request.profile.empty()))
        throw UsageError{"a problem gives each vehicle its own profile and options; the flags are for --stops"};
}

FleetRequest read_stop_file(const FleetArguments& arguments, const OpenedMap& map, Console console) {
    const SimpleFleet vans{.vehicles = arguments.vehicles,
                           .capacity = arguments.capacity,
                           .depot = map.find_place(arguments.depot, console.err),
                           .shift = arguments.shift.empty() ? fleet::Window{} : parse_shift(arguments.shift),
                           .service = Duration::nearest(static_cast<double>(arguments.service)),
                           .travel = arguments.request};
    StopFile file = parse_stops(read_text(arguments.stops), arguments.stops.string(), vans, &*map);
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

void run_fleet(FleetArguments& arguments, Console console) {
    check_fleet_arguments(arguments);
    ProgressBar bar{console.err};
    const Stopwatch since_start;
    ResultFile file{with_fleet_format(arguments), {fleet_plan_columns(), true}, console.out};
    std::optional<OpenedMap> map;
    if (!arguments.map.empty()) map.emplace(arguments, console).expect_roads("fleet");
    try {
        FleetRequest request = arguments.stops.empty() ? read_fleet_problem(read_text(arguments.problem))
                                                       : read_stop_file(arguments, map.value(), console);
        const bool draws = map && file.writer() && file.writer()->format == FeatureWriter::Format::geojson;
        request.options = merged(merged(arguments.options, request.options), {.geometry = draws});
        const Interruption interruption;
        const FleetResult result = plan_fleet(map ? &**map : nullptr, std::move(request), since_start, bar);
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

}  // namespace

void define_fleet(Command& command) {
    FleetArguments& arguments = command.runs(run_fleet);
    command.input("PROBLEM", arguments.problem, "The JSON of VROOM; - is standard input");
    arguments.add_map(command, "--map").required(false);
    command.flag(
        "-g,--geometry", [&] { arguments.options.geometry = true; }, "Also each route's line");
    command.options({&arguments.options});
    const Flag stops =
        command.input("--stops", arguments.stops,
                      "CSV with lon,lat or addresses, and perhaps name, demand, service, earliest, latest");
    command.option("--vehicles", arguments.vehicles, "How many; default 1")
        .within(1, FleetRequest::kMostVehicles)
        .needs(stops);
    command.option("--capacity", arguments.capacity, "Of each; without demands, in stops").needs(stops);
    command.option("--depot", arguments.depot, "lon,lat or an address: where each begins and ends").needs(stops);
    command.option("--shift", arguments.shift, "Such as 08:00-17:00").needs(stops);
    command.option("--service", arguments.service, "Seconds at a stop that names none").within(0, INT_MAX).needs(stops);
    arguments.output.add_to(command);
    arguments.add_options(command, Service::vehicle);
}

}  // namespace chemin
