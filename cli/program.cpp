#include "cli/program.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <climits>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/request_flags.hpp"
#include "cli/serve.hpp"
#include "cli/travellers.hpp"
#include "store/destinations.hpp"
#include "support/embedded.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

constexpr const char* kPlacesHelp = "CSV with lon,lat and perhaps id or name; GPX; or GeoJSON. - is standard input";

template <class Limits>
using LimitFlag = std::tuple<const char*, std::size_t Limits::*, const char*>;

constexpr auto kRequestLimitFlags = std::to_array<LimitFlag<RequestLimits>>({
    {"--max-route-coordinates", &RequestLimits::route_coordinates, "In one route"},
    {"--max-trip-coordinates", &RequestLimits::trip_coordinates, "In one trip"},
    {"--max-match-coordinates", &RequestLimits::match_coordinates, "In one trace"},
    {"--max-table-coordinates", &RequestLimits::table_coordinates, "In one table"},
    {"--max-table-cells", &RequestLimits::table_cells, "Sources times destinations"},
    {"--max-table-searches", &RequestLimits::table_searches,
     "The smaller side of a table or trip that no hierarchy serves"},
    {"--max-nearest-results", &RequestLimits::nearest_results, "The highest number=, and limit= of a search"},
    {"--max-isochrone-limits", &RequestLimits::isochrone_limits, "In one request"},
    {"--max-polygon-corners", &RequestLimits::polygon_corners, "In all polygons of avoid=, and in all of areas"},
    {"--max-fleet-tasks", &RequestLimits::fleet_tasks, "Jobs, pickups and deliveries in one problem"},
    {"--max-fleet-seconds", &RequestLimits::fleet_seconds, "Of the search for one plan"},
});

constexpr auto kServerLimitFlags = std::to_array<LimitFlag<ServerLimits>>({
    {"--max-url-bytes", &ServerLimits::url_bytes, "With the other header fields"},
    {"--max-body-bytes", &ServerLimits::body_bytes, "Of a POST, a PUT or a PATCH"},
    {"--max-json-depth", &ServerLimits::json_depth, "Of a body"},
    {"--max-connections", &ServerLimits::connections, "Open at once"},
    {"--max-queued-requests", &ServerLimits::queued_requests, "Heavy ones, waiting or under way"},
    {"--max-buffered-megabytes", &ServerLimits::buffered_megabytes, "Of bodies and replies, over all connections"},
    {"--max-idle-seconds", &ServerLimits::idle_seconds, "To send a header or a body, or to take more of a reply"},
    {"--max-query-seconds", &ServerLimits::query_seconds, "To be answered, with any wait for a worker"},
    {"--max-update-seconds", &ServerLimits::update_seconds, "The same for an update of traffic or prices"},
});

void add_limit_flags(CLI::App& command, const auto& flags, auto& limits) {
    for (const auto& [flag, limit, help] : flags)
        command.add_option(flag, limits.*limit, help)
            ->check(CLI::Range(1, INT_MAX))
            ->capture_default_str()
            ->group("Limits");
}

/// Declares the subcommands and their flags, and runs the one that is named.
class CommandLine {
public:
    explicit CommandLine(Console console) : console_{console} {
        app_.set_version_flag("--version", "chemin " CHEMIN_VERSION);
        app_.add_flag_callback(
            "--notices", [&] { action_ = [&] { console_.out << *embedded_file("NOTICES"); }; },
            "Print the licences of the code and data that Chemin contains");
        app_.require_subcommand(0, 1);
        add_import();
        add_preprocess();
        add_upgrade();
        add_serve();
        add_route();
        add_batch();
        add_table();
        add_place_commands();
        add_search();
        add_journey();
        add_fleet();
        add_agents();
        add_crowd();
        add_assign();
        add_field();
        add_compare();
        add_info();
        add_demo();
    }

    int run(std::vector<std::string> arguments) {
        std::ranges::reverse(arguments);
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& request) {
            return app_.exit(request, console_.out, console_.err);
        } catch (const CLI::ParseError& error) {
            throw UsageError{error.what()};
        }
        if (!action_) throw UsageError{"a subcommand is required"};
        check_files();
        const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, threads_};
        tbb::task_arena{static_cast<int>(threads_)}.execute(action_);
        if (!console_.out.flush()) throw Error{"cannot write to standard output"};
        return 0;
    }

private:
    // Arguments that name files are declared by these two, so that no result overwrites what the command reads. An
    // import checks its own, as it does in the library.
    CLI::Option* add_destination(CLI::App& command, const std::string& name, std::filesystem::path& path,
                                 EnumSet<FileFormat> formats, const std::string& help) {
        return command.add_option(name, path, help)->each([this, formats](const std::string& text) {
            destinations_.push_back({text, formats});
        });
    }

    CLI::Option* add_input(CLI::App& command, const std::string& name, auto& paths, const std::string& help) {
        return command.add_option(name, paths, help)->each([this](const std::string& text) {
            inputs_.emplace_back(text);
        });
    }

    void check_files() {
        for (const CLI::App* command : app_.get_subcommands()) {
            if (const CLI::Option* areas = command->get_option_no_throw("--areas"))
                inputs_.insert(inputs_.end(), areas->results().begin(), areas->results().end());
        }
        // `--format` leaves one of the formats that `-o` could have.
        for (const OutputArguments* output : {&places_.output, &search_.output, &journey_.output, &fleet_.output}) {
            const FileFormat format = output->format == "csv"    ? FileFormat::csv
                                      : output->format == "json" ? FileFormat::json
                                                                 : FileFormat::geojson;
            if (!output->format.empty() && !output->file.empty()) destinations_.front().formats = format;
        }
        check_destinations(destinations_, inputs_);
    }

    CLI::App& add(const std::string& name, const std::string& description, std::function<void()> action) {
        return *app_.add_subcommand(name, description)->callback([this, run = std::move(action)] { action_ = run; });
    }

    static CLI::Option* add_list(CLI::App& command, const std::string& name, std::vector<std::string>& list,
                                 const std::string& help) {
        return command.add_option(name, list, help)->delimiter(',')->allow_extra_args(false);
    }

    void add_threads(CLI::App& command) {
        command.add_option("--threads", threads_, "Default: all cores")->check(CLI::Range(1, 1024));
    }

    void add_build_flags(CLI::App& command, BuildRequest& build) {
        add_list(command, "--profile", build.profiles,
                 "car (default), van, truck, bike, foot or FILE.toml; several with commas");
        const auto keep_metrics = [&build](const std::vector<std::string>& names) {
            build.metrics.clear();
            for (const std::string& name : names) build.metrics.push_back(*named<Metric>(kMetricNames, name));
        };
        command
            .add_option_function<std::vector<std::string>>("--metric", keep_metrics,
                                                           "The metrics to preprocess; default: all")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->transform(one_of(kMetricNames));
        command
            .add_option("--set", build.overrides,
                        "KEY=VALUE: override a setting of all profiles, such as turns.u_turn=5")
            ->allow_extra_args(false);
        command.add_option("--report", build.report, "FILE.csv: lists each object that is broken or not understood");
        command.add_option("--data-version", build.settings.data_version,
                           "For each reply; default: the timestamp of the extract");
        command.add_option("--speeds", build.settings.speeds,
                           "FILE.csv of usual speeds: from_osm_node,to_osm_node,hour,kmh[,day]");
        command.add_option("--elevation", build.settings.elevation, "Files or folders of .hgt, .hgt.zip and GeoTIFF");
        command.add_option("--gtfs", build.settings.gtfs, "Timetables, each a zip or a folder; adds the profile foot");
        build.warn = [this](const std::string& warning) { console_.err << "chemin: warning: " << warning << '\n'; };
        command.add_flag("--no-preprocess", build.skips_preprocessing, "Build no hierarchies or landmarks");
        command.add_flag("--no-squares", build.settings.skips_squares, "Walk round open areas, not across them");
        command.add_flag("--no-background", build.settings.skips_background,
                         "Leave water, parks, railways and towns out of tiles");
        GridSettings& grid = build.settings.grid;
        command.add_option("--neighbours", grid.neighbours, "Of a cell; default: 8")
            ->check(CLI::IsMember({4, 8}))
            ->group("Grids");
        command.add_flag("--integer-costs", grid.has_integer_costs, "A step costs 10 and a diagonal 14")
            ->group("Grids");
        command.add_option("--teleport", grid.teleports, "x,y,x,y[,cost]: joins two cells both ways")
            ->allow_extra_args(false)
            ->group("Grids");
        add_threads(command);
    }

    static void add_no_verify(CLI::App& command, bool& skips_verifying) {
        command.add_flag("--no-verify", skips_verifying, "Do not check the map file's checksums");
    }

    CLI::Option& add_map(CLI::App& command, QueryArguments& query, const std::string& name = "MAP") {
        CLI::Option* map = add_input(command, name, query.map, "A map file")->required();
        command.add_option("--profile", query.profile, "Default: the map's first");
        add_no_verify(command, query.skips_verifying);
        add_input(command, "--traffic", query.traffic, "Segment speeds: CSV of from_osm_node,to_osm_node,km/h");
        return *map;
    }

    void add_import() {
        CLI::App& command = add("import", "Turn extracts, a graph or a grid into a map file",
                                [&] { run_import(build_, path_, console_); });
        command
            .add_option("INPUT", build_.inputs,
                        ".osm.pbf, .osm, .osm.gz, .osm.bz2, .o5m; .gr and .co; or a grid's .map")
            ->required();
        command.add_option("-o,--output", path_, "The map file to write")->required();
        add_build_flags(command, build_);
    }

    void add_preprocess() {
        constexpr std::array<std::string_view, 4> kIndexes{"ch", "alt", "cch", "hub"};
        CLI::App& command = add("preprocess", "Add hierarchies, landmarks or hub labels to a map file",
                                [&] { run_preprocess(path_, indexes_, console_); });
        command.add_option("MAP", path_, "A map file")->required();
        add_list(command, "--algorithm", indexes_, "Default: ch,alt,cch")->transform(one_of(kIndexes));
        add_threads(command);
    }

    void add_upgrade() {
        CLI::App& command = add("upgrade", "Rewrite a map file of an earlier format in today's",
                                [&] { run_upgrade(path_, output_, console_); });
        command.add_option("MAP", path_, "A map file")->required();
        command.add_option("-o,--output", output_, "The map file to write; default: the same");
        add_threads(command);
    }

    void add_serve() {
        CLI::App& command = add("serve", "Answer requests over HTTP", [&] { run_serve(serve_, threads_, console_); });
        command.add_option("MAP_OR_INPUT", serve_.build.inputs, "A map file, or extracts to prepare first")->required();
        command.add_option("--host", serve_.host, "Default: 127.0.0.1");
        command.add_option("--port", serve_.port, "Default: 5000; 0 takes a free one");
        command.add_option(
            "--traffic", serve_.traffic,
            "Segment speeds for the map's first profile: from_osm_node,to_osm_node,km/h. SIGHUP reads it again");
        command.add_option("--admin-token-file", serve_.admin_token_file,
                           "Turns on /traffic and /prices for those who have the token");
        command.add_option("--drain-seconds", serve_.drain_seconds, "How long a shutdown waits for requests in flight")
            ->capture_default_str();
        command.add_flag("--access-log", serve_.logs_access, "Log each request on standard error");
        command
            .add_option("--cache-megabytes", serve_.cache_megabytes,
                        "Keep the replies to popular routes; default: none")
            ->check(CLI::Range(0, 1 << 20));
        command
            .add_option("--weights-megabytes", serve_.weights_megabytes,
                        "For hierarchies of requests' own weights; default: 640 bytes a vertex, at least 64")
            ->check(CLI::Range(0, 1 << 20));
        add_no_verify(command, serve_.skips_verifying);
        add_build_flags(command, serve_.build);
        add_limit_flags(command, kRequestLimitFlags, serve_.request_limits);
        add_limit_flags(command, kServerLimitFlags, serve_.server_limits);
    }

    void add_route() {
        CLI::App& command = add("route", "Find one route", [&] { run_route(route_, console_); });
        add_map(command, route_.query);
        command
            .add_option("PLACES", route_.places,
                        "FROM [VIA...] TO: lon,lat or a name on roads, x,y on a grid, a vertex number on a graph")
            ->required()
            ->expected(2, -1);
        add_request_flags(command, Service::route, route_.query);
        command.add_flag("--json", route_.json, "Print the reply as the server would");
        add_destination(command, "--geojson", route_.geojson, FileFormat::geojson,
                        "Also write the route to this GeoJSON file");
        add_destination(command, "--gpx", route_.gpx, FileFormat::gpx, "Also write the route to this GPX file");
        add_destination(command, "--svg", route_.svg, FileFormat::svg,
                        "Also draw the path on a grid into this SVG file");
    }

    static void add_offsets(CLI::App& command, bool& offsets) {
        command.add_flag("--offsets", offsets, "Also how many metres each place lies from its road");
    }

    void add_batch() {
        CLI::App& command = add("batch", "Find the routes of a CSV file", [&] { run_batch(batch_, console_); });
        add_map(command, batch_.query);
        add_input(command, "PAIRS", batch_.pairs,
                  "CSV with from_lon,from_lat,to_lon,to_lat; source,target; or from_x,from_y,to_x,to_y")
            ->required();
        add_offsets(command, batch_.offsets);
        add_request_flags(command, Service::batch, batch_.query);
        add_threads(command);
    }

    void add_table() {
        CLI::App& command = add("table", "Find the routes from each place of a file to each other",
                                [&] { run_table(table_, console_); });
        add_map(command, table_.query);
        add_input(command, "SOURCES", table_.sources, kPlacesHelp)->required();
        add_input(command, "DESTINATIONS", table_.destinations, "Likewise; default: the sources");
        command
            .add_option("--nearest", table_.nearest, "Only this many destinations for each source, the nearest first")
            ->check(CLI::Range(1, INT_MAX));
        add_offsets(command, table_.offsets);
        add_request_flags(command, Service::batch, table_.query);
        add_transit_flags(command, table_.query);
        add_threads(command);
    }

    void add_output(CLI::App& command, OutputArguments& output) {
        constexpr std::array<std::string_view, 3> kFormats{"csv", "geojson", "json"};
        add_destination(command, "-o,--output", output.file, {FileFormat::csv, FileFormat::geojson, FileFormat::json},
                        "A .csv or .geojson file; default: standard output");
        command
            .add_option("--format", output.format,
                        "Default: by the file's name, or else CSV for points and GeoJSON for the rest")
            ->transform(one_of(kFormats));
        command.add_flag_callback(
            "--json", [&output] { output.format = "json"; }, "Print each reply as the server would, on a line");
    }

    CLI::App& add_place_command(Service service, const std::string& description,
                                void (*action)(const PlacesArguments&, Console)) {
        CLI::App& command =
            add(std::string{name_of(service)}, description, [this, action] { action(places_, console_); });
        add_map(command, places_.query);
        add_input(command, "PLACES", places_.files, kPlacesHelp)->required();
        add_output(command, places_.output);
        add_request_flags(command, service, places_.query);
        add_threads(command);
        return command;
    }

    void add_place_commands() {
        add_place_command(Service::nearest, "Find the nearest road to each place", run_nearest);
        add_place_command(Service::trip, "Find the best order in which to visit places", run_trip);
        add_place_command(Service::match, "Find the roads that GPS traces have followed", run_match)
            .add_flag("--points", places_.lists_points, "A row for each point, in place of the lines");
        add_place_command(Service::isochrone, "Find the area that is reached from each place", run_isochrone)
            .add_flag("--merge", places_.merges, "One area for each limit: that reached from any of the places");
    }

    void add_search() {
        CLI::App& command =
            add("search", "Find streets, addresses, towns and places by name", [&] { run_search(search_, console_); });
        add_input(command, "MAP", search_.query.map, "A map file")->required();
        add_no_verify(command, search_.query.skips_verifying);
        command.add_option("TEXT", search_.words, "The beginnings of words, in any order");
        add_text_flags(command, search_.query.options,
                       {{"near", "lon,lat: prefer places near this"},
                        {"limit", "How many at most; default 5"},
                        {"kind", "Only places of this kind, such as street, town or hospital"}});
        add_output(command, search_.output);
    }

    void add_journey() {
        CLI::App& command =
            add("journey", "Find journeys by public transport", [&] { run_journey(journey_, console_); });
        add_map(command, journey_.query);
        command.get_option("--profile")->description("How one reaches the first stop; default: on foot");
        command.add_option("PLACES", journey_.places, "FROM TO: lon,lat or a name")->expected(2);
        add_request_flags(command, Service::journey, journey_.query);
        add_output(command, journey_.output);
    }

    void add_fleet() {
        CLI::App& command =
            add("fleet", "Plan which vehicle serves which stops", [&] { run_fleet(fleet_, threads_, console_); });
        add_input(command, "PROBLEM", fleet_.problem, "The JSON of VROOM; - is standard input");
        add_map(command, fleet_.query, "--map").required(false);
        add_text_flags(command, fleet_.options,
                       {{"seconds", "For the whole run; default 10. Ctrl-C ends it sooner"},
                        {"iterations", "In place of a time: the same plan on every run"},
                        {"seed", "Default 1"}});
        command.add_flag_callback(
            "-g,--geometry", [&] { fleet_.options["geometry"] = "true"; }, "Also each route's line");
        CLI::Option* stops = add_input(command, "--stops", fleet_.stops,
                                       "CSV with lon,lat and perhaps name, demand, service, earliest, latest");
        for (CLI::Option* flag :
             {command.add_option("--vehicles", fleet_.vehicles, "How many; default 1")->check(CLI::Range(1, 5000)),
              command.add_option("--capacity", fleet_.capacity, "Of each; without demands, in stops")
                  ->check(CLI::Range(0.0, 1e14)),
              command.add_option("--depot", fleet_.depot, "lon,lat: where each begins and ends"),
              command.add_option("--shift", fleet_.shift, "Such as 08:00-17:00"),
              command.add_option("--service", fleet_.service, "Seconds at a stop that names none")})
            flag->needs(stops);
        add_output(command, fleet_.output);
        add_vehicle_flags(command, fleet_.query);
        add_threads(command);
    }

    void add_scenario(CLI::App& command) {
        add_input(command, "GRID", scenario_.grid, "A Moving AI .map file")->required();
        add_input(command, "TASKS", scenario_.tasks, "A Moving AI .scen file")->required();
        command.add_option("--count", scenario_.count, "Take the first N tasks; default: all")
            ->check(CLI::Range(1, INT_MAX));
        add_destination(command, "-o,--output", scenario_.output, FileFormat::csv,
                        "A CSV file; default: standard output");
        add_destination(command, "--svg", scenario_.svg, FileFormat::svg,
                        "Also draw the moving agents into this SVG file");
    }

    void add_agents() {
        CLI::App& command = add("agents", "Plan paths on a grid on which no two agents collide",
                                [&] { run_agents(scenario_, threads_, console_); });
        add_scenario(command);
        command.add_option("--seconds", scenario_.seconds, "For the whole run; default 10. Ctrl-C ends it sooner");
        command.add_option("--iterations", scenario_.iterations, "In place of a time: the same plan on every run");
        command.add_option("--seed", scenario_.seed, "Default 1");
        add_threads(command);
    }

    void add_crowd() {
        CLI::App& command = add("crowd", "Move a crowd of discs over a grid", [&] { run_crowd(scenario_, console_); });
        add_scenario(command);
        command.add_option("--radius", scenario_.crowd.radius, "In cells")->capture_default_str();
        command.add_option("--speed", scenario_.crowd.speed, "In cells a second")->capture_default_str();
        command.add_option("--step", scenario_.crowd.step, "Seconds between two rows of an agent")
            ->capture_default_str();
        command.add_flag_callback(
            "--shortest-paths", [&] { scenario_.crowd.avoids_jams = false; }, "Nobody goes round a jam");
    }

    void add_assign() {
        CLI::App& command = add("assign", "Find the traffic at which no driver gains by another route",
                                [&] { run_assign(assign_, threads_, console_); });
        add_map(command, assign_.query, "NETWORK").description("A TNTP network, or a map file of roads");
        add_input(command, "TRIPS", assign_.trips, "TNTP trips, or CSV with from_lon,from_lat,to_lon,to_lat,trips")
            ->required();
        command.add_option("--gap", assign_.gap, "The relative gap to end at; default: 1e-6, or 1e-4 on roads");
        command.add_option("--distance-factor", assign_.distance_factor, "What a unit of length costs, in TNTP");
        command.add_option("--toll-factor", assign_.toll_factor, "What a unit of toll costs, in TNTP");
        add_destination(command, "-o,--output", assign_.output, FileFormat::csv,
                        "A CSV file; default: standard output");
        CLI::Option* svg =
            add_destination(command, "--svg", assign_.svg, FileFormat::svg, "Also draw the flows into this SVG file");
        add_input(command, "--nodes", assign_.nodes, "A TNTP file of coordinates, for the picture")->needs(svg);
        add_destination(command, "--write-traffic", assign_.speeds, FileFormat::csv,
                        "Also write the roads' speeds, as --traffic reads them");
        add_vehicle_flags(command, assign_.query);
        add_threads(command);
    }

    void add_field() {
        CLI::App& command = add("field", "Print each vertex's distance and next step towards one target",
                                [&] { run_field(query_, target_, console_); });
        command.add_option("MAP", query_.map, "A map file of a grid or a graph")->required();
        add_no_verify(command, query_.skips_verifying);
        command.add_option("TARGET", target_, "x,y on a grid, a vertex number on a graph")->required();
    }

    void add_compare() {
        CLI::App& command = add("compare", "Time the algorithms, and check them against each other",
                                [&] { run_compare(compare_, console_); });
        add_map(command, compare_.query);
        add_list(command, "--algorithm", compare_.algorithms, "Which to run; the first is the yardstick")
            ->transform(one_of(kAlgorithmNames));
        add_request_flags(command, Service::batch, compare_.query);
        CLI::Option* pairs =
            add_input(command, "--pairs", compare_.pairs, "CSV as for batch, in place of random pairs");
        command.add_option("--queries", compare_.queries, "Default: as many as take a few seconds")
            ->check(CLI::Range(1, 10'000'000))
            ->excludes(pairs);
        command.add_option("--seed", compare_.seed, "Of the random pairs; default: 1");
        add_destination(command, "--plot", compare_.plot, FileFormat::svg,
                        "Draw time against Dijkstra rank into this SVG file");
        command.add_flag("--json", compare_.json, "Print JSON");
    }

    void add_info() {
        CLI::App& command = add("info", "Describe a map file", [&] { run_info(info_, console_); });
        command.add_option("MAP", info_.map, "A map file")->required();
        command.add_flag("--json", info_.json, "Print JSON");
        command.add_flag("--verify", info_.verify, "Check every checksum");
    }

    void add_demo() {
        CLI::App& command = add("demo", "Write the demo town as an OpenStreetMap file", [&] { run_demo(path_); });
        add_destination(command, "-o,--output", path_, FileFormat::osm, "The .osm file to write")->required();
    }

    Console console_;
    CLI::App app_{"Chemin: shortest, fastest and cheapest routes on road networks", "chemin"};
    std::function<void()> action_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<Destination> destinations_;

    unsigned threads_ = static_cast<unsigned>(core_count());
    std::filesystem::path path_;
    std::filesystem::path output_;
    std::string target_;
    std::vector<std::string> indexes_{"ch", "alt", "cch"};
    BuildRequest build_;
    QueryArguments query_;
    ServeArguments serve_;
    RouteArguments route_;
    BatchArguments batch_;
    TableArguments table_;
    PlacesArguments places_;
    SearchArguments search_;
    JourneyArguments journey_;
    FleetArguments fleet_;
    ScenarioArguments scenario_;
    AssignArguments assign_;
    CompareArguments compare_;
    InfoArguments info_;
};

}  // namespace

int run_program(std::vector<std::string> arguments, Console console) {
    const auto complain = [&](std::string_view message, std::string_view advice = {}) {
        console.err << "chemin: " << printable(message) << advice << '\n';
    };
    try {
        return CommandLine{console}.run(std::move(arguments));
    } catch (const UsageError& error) {
        complain(error.what(), " (see chemin --help)");
        return 2;
    } catch (const std::bad_alloc&) {
        complain("out of memory");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return 1;
}

}  // namespace chemin
