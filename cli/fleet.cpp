#include "engine/fleet/fleet.hpp"

#include <fmt/format.h>

#include <climits>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/opened_map.hpp"
#include "cli/plan_file.hpp"
#include "cli/progress_bar.hpp"
#include "formats/fleet/plan_reader.hpp"
#include "formats/fleet/plan_writer.hpp"
#include "formats/fleet/sheet_problem.hpp"
#include "formats/fleet/stop_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct FleetArguments : MapArguments {
    std::filesystem::path problem;
    FleetOptions options{.stop = Interruption::has_come};
    PlanArguments output;

    // In the place of a problem.
    std::filesystem::path stops;
    std::filesystem::path vehicles = "1";
    std::optional<double> capacity;
    std::string depot;
    std::string shift;
    std::size_t service = 0;

    // For planning again.
    std::filesystem::path plan;
    std::string now;

    /// Nothing if `vehicles` names a file.
    std::optional<double> vehicle_count() const { return parse_number<double>(vehicles.string()); }
};

void check_fleet_arguments(const FleetArguments& arguments) {
    if (arguments.capacity) as_usage([&] { option::Number{0, 1e14}.check("--capacity", *arguments.capacity); });
    if (const std::optional<double> count = arguments.vehicle_count();
        count && (*count < 1 || *count > FleetRequest::kMostVehicles || *count != std::floor(*count)))
        throw UsageError{
            fmt::format("--vehicles must be a file, or a number from 1 to {}", FleetRequest::kMostVehicles)};
    if (arguments.problem.empty() == arguments.stops.empty()) throw UsageError{"give either PROBLEM or --stops"};
    if (!arguments.stops.empty() && (arguments.map.empty() || (arguments.depot.empty() && arguments.vehicle_count())))
        throw UsageError{"--stops needs --map, and --depot or a file of --vehicles"};
    if (arguments.map.empty() && !arguments.traffic.empty()) throw UsageError{"--traffic needs --map"};
    if (arguments.stops.empty() && (arguments.given->has_read_any() || !arguments.request.profile.empty()))
        throw UsageError{"a problem gives each vehicle its own profile and options; the flags are for --stops"};
}

FleetRequest read_spreadsheets(const FleetArguments& arguments, const OpenedMap& map, Console console) {
    const UsualVehicle usual{
        .capacity = arguments.capacity,
        .depot = arguments.depot.empty() ? std::nullopt : std::optional{map.find_place(arguments.depot, console.err)},
        .shift = arguments.shift.empty() ? fleet::Window{} : fleet_sheet::parse_window(arguments.shift),
        .travel = arguments.request};
    const auto tell = [&](const std::filesystem::path& file, std::string_view what,
                          const std::vector<std::string>& columns) {
        if (!columns.empty())
            console.err << printable(fmt::format("chemin: {}: {}: {}", file.string(), what, fmt::join(columns, ", ")))
                        << '\n';
    };
    const std::optional<double> count = arguments.vehicle_count();
    SheetProblem vehicles =
        count ? usual_vehicles(static_cast<std::size_t>(*count), usual)
              : parse_vehicles(read_text(arguments.vehicles), arguments.vehicles.string(), usual, &*map);
    tell(arguments.vehicles, "these columns are not read", vehicles.request.unread_columns);
    FleetRequest request = parse_stops(read_text(arguments.stops), arguments.stops.string(), std::move(vehicles),
                                       Duration::nearest(static_cast<double>(arguments.service)), &*map);
    tell(arguments.stops, "these columns are copied to the plan", request.columns);
    return request;
}

FleetRequest read_fleet_request(const FleetArguments& arguments, const std::optional<OpenedMap>& map, Console console) {
    const bool has_sheets = !arguments.stops.empty();
    FleetRequest request =
        has_sheets ? read_spreadsheets(arguments, map.value(), console)
                   : read_fleet_text(read_text(arguments.problem), arguments.problem.string(), map ? &**map : nullptr);
    if (!arguments.plan.empty()) {
        const std::optional<Duration> now = fleet_sheet::parse_time(arguments.now);
        if (!now) throw UsageError{fmt::format("--now must be a time such as 10:30, not {}", quote(arguments.now))};
        const rapidjson::Document plan =
            parse_json(read_text(arguments.plan), kDeepestFleetJson, arguments.plan.string());
        has_sheets ? resume_sheets(request, {plan, "plan"}, *now)
                   : PlanReader{request, PlanReader::Match::by_id}.read_plan({plan, "plan"}, *now);
    }
    if (has_sheets) date_sheets(request);
    return request;
}

void run_fleet(FleetArguments& arguments, Console console) {
    check_fleet_arguments(arguments);
    ProgressBar bar{console.err};
    const Stopwatch since_start;
    PlanFile file{arguments.output, !arguments.stops.empty(), console.out};
    std::optional<OpenedMap> map;
    arguments.slows_all_motors = true;
    if (!arguments.map.empty()) map.emplace(arguments, console).expect_roads("fleet");
    try {
        FleetRequest request = read_fleet_request(arguments, map, console);
        request.options =
            merged(merged(arguments.options, request.options), {.geometry = map && has_lines(file.format())});
        const Interruption interruption;
        const FleetResult result = plan_fleet(map ? &**map : nullptr, std::move(request), since_start, bar);
        bar.erase();
        file.write(result, map ? &**map : nullptr);
        if (!result.unassigned.empty())
            console.err << fmt::format("chemin: tasks that no vehicle serves: {}\n", result.unassigned.size());
    } catch (const Refusal& refusal) {
        // VROOM's clients look for an error where the plan would be.
        Buffer body;
        write_fleet_refusal(body, refusal);
        if (file.prints_json()) console.out << text_of(body) << '\n';
        throw;
    }
}

}  // namespace

void define_fleet(Command& command) {
    FleetArguments& arguments = command.runs(run_fleet);
    command.input("PROBLEM", arguments.problem, "The JSON of VROOM, or an instance of VRPLIB; - is standard input");
    arguments.add_map(command, "--map").required(false);
    command.flag(
        "-g,--geometry", [&] { arguments.options.geometry = true; }, "Also each route's line");
    command.flag(
        "-c,--check", [&] { arguments.options.check = true; },
        "Only time the vehicles' steps, and list the rules that they break");
    arguments.output.add_to(command);
    command.options({&arguments.options});
    const Flag stops =
        command.input("--stops", arguments.stops,
                      "CSV with lon,lat or addresses, and perhaps name, demand, service, earliest, latest");
    command
        .input("--vehicles", arguments.vehicles,
               "How many, by default 1; or CSV with name, capacity, depot, shift and more")
        .needs(stops);
    command.option("--capacity", arguments.capacity, "Of each; without demands, in stops").needs(stops);
    command.option("--depot", arguments.depot, "lon,lat or an address: where each begins and ends").needs(stops);
    command.option("--shift", arguments.shift, "Such as 08:00-17:00").needs(stops);
    command.option("--service", arguments.service, "Seconds at a stop that names none").within(0, INT_MAX).needs(stops);
    const Flag plan = command.input("--plan", arguments.plan, "An earlier plan in JSON, to plan again from");
    plan.needs(command.option("--now", arguments.now, "The time from which to plan again, such as 10:30").needs(plan));
    arguments.add_options(command, Service::fleet);
}

}  // namespace chemin
