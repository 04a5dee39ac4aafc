#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>
#include <climits>
#include <future>

#include "cli/commands.hpp"
#include "cli/import_arguments.hpp"
#include "cli/import_summary.hpp"
#include "cli/limit_flags.hpp"
#include "cli/signal_waiter.hpp"
#include "cli/stage_meter.hpp"
#include "engine/engine.hpp"
#include "engine/map_builder.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/input/speed_file.hpp"
#include "http/server/server.hpp"
#include "http/updates.hpp"
#include "support/file.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

/// jemalloc's settings. Null in a build without it.
extern "C" [[gnu::weak]] int mallctl(const char* name, void* old, std::size_t* old_size, void* value, std::size_t size);

namespace chemin {
namespace {

struct ServeArguments : ImportArguments {
    bool skips_verifying = false;
    std::string host = "127.0.0.1";
    std::size_t port = 5000;
    std::filesystem::path traffic;
    std::filesystem::path admin_token_file;
    std::filesystem::path state;
    RequestLimits request_limits = RequestLimits::of_server();
    ServerLimits server_limits;
    std::size_t drain_seconds = 25;
    bool logs_access = false;
    std::size_t cache_megabytes = 0;
    std::optional<std::size_t> weights_megabytes;
};

Snapshot build_from_input(const ImportArguments& arguments, Console console) {
    StageMeter meter{console.err};
    const BuiltMap built = build_temporary_map(arguments.inputs, arguments.options, meter);
    print_import_summary(built, console.err);
    return Snapshot::of(built.map);
}

Engine open_engine(const ServeArguments& arguments, bool is_map_file, Console console) {
    EngineSettings settings{.limits = arguments.request_limits, .answers_to_any_profile = true};
    if (arguments.weights_megabytes) settings.weight_cache_bytes = *arguments.weights_megabytes << 20;
    if (is_map_file) return Engine{Snapshot::open(arguments.inputs.front(), false), settings};
    return Engine{build_from_input(arguments, console), settings};
}

void log_upgrade_advice(const Engine& engine) {
    const std::shared_ptr<const Snapshot> snapshot = engine.snapshot();
    if (const auto advice = snapshot->file ? snapshot->file->upgrade_advice() : std::nullopt)
        spdlog::info("{}", printable(*advice));
}

void log_traffic(const Engine& engine, const std::filesystem::path& path, std::size_t rows) {
    const std::size_t applied = engine.snapshot()->profiles.front().applied_speeds();
    spdlog::info("{}: {} speeds applied, {} unknown", path.string(), applied, rows - applied);
}

/// Reads the map and the traffic file again. Of either that is bad in any way, the old one goes on serving.
void reload(Api& api, const ServeArguments& arguments, bool is_map_file, Console console) {
    const auto succeeds = [](std::string_view kept, auto step) {
        try {
            step();
            return true;
        } catch (const std::exception& error) {
            spdlog::error("the old {} goes on serving: {}", kept, printable(error.what()));
            return false;
        }
    };
    Engine& engine = api.engine();
    std::optional<std::vector<SegmentSpeed>> speeds;
    const bool is_read =
        arguments.traffic.empty() || succeeds("traffic", [&] { speeds = read_speeds(arguments.traffic); });
    const bool is_replaced = succeeds("map", [&] {
        engine.replace(is_map_file ? Snapshot::open(arguments.inputs.front(), !arguments.skips_verifying)
                                   : build_from_input(arguments, console),
                       speeds);
    });
    // The file takes the place of the updates that are kept, too.
    const bool is_done = is_replaced && api.settings().state_folder.empty();
    if (speeds && (is_done || succeeds("traffic", [&] {
                       api.commit({"PUT", "traffic", "", "", spell_speeds(*speeds)});
                   })))
        log_traffic(engine, arguments.traffic, speeds->size());
    api.metrics().count_reload(is_read && is_replaced);
    if (!is_replaced) return;
    spdlog::info("the new map is serving");
    log_upgrade_advice(engine);
}

/// While the map file is being copied over, all requests get 503. Once it is whole again, it is served.
void recover_from_overwriting(Engine& engine, const ServeArguments& arguments, std::string& last_complaint) try {
    engine.snapshot();
    last_complaint.clear();
} catch (const ChangedFile& changed) {
    if (last_complaint.empty()) spdlog::error("{}", printable(last_complaint = changed.what()));
    try {
        engine.replace(Snapshot::open(arguments.inputs.front(), true));
        spdlog::info("the new map is serving");
    } catch (const Error& error) {
        if (std::exchange(last_complaint, error.what()) != error.what())
            spdlog::error("no map is serving: {}", printable(error.what()));
    }
}

/// Reading a large file would delay the start, so its checksums are checked while the server runs. Damage stops it.
/// A small file is checked before any request comes, and so is one that traffic or prices make the start read anyway.
std::future<void> verify_in_background(const Engine& engine, const ServeArguments& arguments) {
    constexpr std::chrono::milliseconds kUnnoticed{50};
    if (arguments.skips_verifying) return {};
    std::future<void> verified = std::async(std::launch::async, [&engine] {
        try {
            engine.verify();
        } catch (const Error&) {
            kill(getpid(), SIGTERM);
            throw;
        }
    });
    const bool reads_all = !arguments.traffic.empty() || !arguments.options.set.empty();
    if (reads_all || verified.wait_for(kUnnoticed) == std::future_status::ready) verified.get();
    return verified;
}

void allow_many_connections() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

api::Prices read_base_prices(const std::vector<std::string>& settings) {
    api::Prices prices;
    OptionReader reader{{&prices}};
    for (const std::string& setting : settings) {
        const auto [name, value] = cut(setting, '=');
        if (std::ranges::count(kTariffFields, name, [](const auto& field) { return field.first; }) == 0)
            throw UsageError{fmt::format("on a finished map file, --set changes only prices, not {}", quote(name))};
        as_usage([&reader, own = std::pair{name, value}] { reader.read(own.first, own.second); });
    }
    return prices;
}

void require_profiles(const Snapshot& snapshot, const std::vector<std::string>& profiles) {
    if (profiles == ImportOptions{}.profiles) return;
    for (const std::string& profile : profiles) {
        if (std::ranges::count(snapshot.profiles, lower_case(trim(profile)), &LiveProfile::name) == 0)
            throw UsageError{fmt::format("the map file has no profile {}; import the extract with it", quote(profile))};
    }
}

void load_traffic(Engine& engine, const std::filesystem::path& path) {
    const std::vector<SegmentSpeed> speeds = read_speeds(path);
    engine.set_speeds({}, speeds);
    log_traffic(engine, path, speeds.size());
}

std::filesystem::path state_folder(const ServeArguments& arguments) {
    if (!arguments.state.empty() || arguments.admin_token_file.empty()) return arguments.state;
    return arguments.inputs.front().string() + ".state";
}

std::string read_token(const std::filesystem::path& path) {
    const std::string text = read_text(path);
    const std::string_view token =
        trim(std::string_view{text}.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    if (token.empty() || token != printable(token))
        throw Error{fmt::format("{}: the file must hold the token as its one line", path.string())};
    return std::string{token};
}

/// A request that has a route: between two public roads of the main component, on opposite sides of the map.
std::string example_target(const Network& network) {
    if (!network.roads) return "/info";
    const Roads& roads = *network.roads;
    const auto place_from = [&](std::size_t start) {
        for (std::size_t i = 0; i < roads.edges.size(); ++i) {
            const DirectedEdge directed{EdgeId{(start + i) % roads.edges.size()}, Direction::forward};
            const Traits traits = roads.traits(directed);
            if (roads.edges[directed.edge()].component > 0 || traits.has(Trait::ferry) ||
                traits.has(Trait::destination_only))
                continue;
            return roads.start_point(directed);
        }
        return roads.start_point({EdgeId{0}, Direction::forward});
    };
    const Coordinate from = place_from(roads.edges.size() / 8);
    const Coordinate to = place_from(roads.edges.size() * 5 / 8);
    return fmt::format("/route/v1/{}/{:.6f},{:.6f};{:.6f},{:.6f}?overview=false", network.name, from.lon(), from.lat(),
                       to.lon(), to.lat());
}

/// jemalloc 5.3 makes its first arena before it applies `oversize_threshold`, and so gives a freed block of over 8 MB
/// back at once. Fresh pages for each reply are a fifth of a large table's time.
void reuse_large_blocks() {
    std::size_t never = SSIZE_MAX;
    if (mallctl != nullptr) mallctl("arena.0.oversize_threshold", nullptr, nullptr, &never, sizeof never);
}

void run_serve(ServeArguments& arguments, Console console) {
    const SignalWaiter signals;
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
    const std::string token = arguments.admin_token_file.empty() ? "" : read_token(arguments.admin_token_file);
    const bool is_map_file = arguments.inputs.size() == 1 && SectionFile::recognises(arguments.inputs.front());
    Engine engine = open_engine(arguments, is_map_file, console);
    signals.hold_stops();
    std::future<void> verified = verify_in_background(engine, arguments);
    log_upgrade_advice(engine);
    if (is_map_file) require_profiles(*engine.snapshot(), arguments.options.profiles);
    if (is_map_file && !arguments.options.set.empty()) engine.set_base_prices(read_base_prices(arguments.options.set));
    if (!arguments.traffic.empty()) load_traffic(engine, arguments.traffic);
    Api api{engine,
            {arguments.server_limits, token, arguments.cache_megabytes << 20, arguments.logs_access,
             state_folder(arguments)}};

    allow_many_connections();
    reuse_large_blocks();
    const Server server{api,
                        {arguments.host, static_cast<std::uint16_t>(arguments.port),
                         static_cast<unsigned>(thread_count()), std::chrono::seconds{arguments.drain_seconds}}};
    const bool is_ipv6 = arguments.host.find(':') != std::string::npos;
    const std::string address =
        fmt::format("http://{}:{}", is_ipv6 ? "[" + arguments.host + "]" : arguments.host, server.port());
    console.out << fmt::format("Chemin is serving on {0}\nTry: curl '{0}{1}'", address,
                               example_target(engine.snapshot()->profiles.front().network().stored))
                << std::endl;
    std::string last_complaint;
    for (SignalWaiter::Order order{}; order != SignalWaiter::Order::stop; order = signals.wait()) {
        if (order == SignalWaiter::Order::reload) reload(api, arguments, is_map_file, console);
        if (is_map_file) recover_from_overwriting(engine, arguments, last_complaint);
    }
    if (verified.valid()) verified.get();
}

}  // namespace

void define_serve(Command& command) {
    ServeArguments& arguments = command.runs(run_serve);
    command.option("MAP_OR_INPUT", arguments.inputs, "A map file, or extracts to prepare first").required();
    command.option("--host", arguments.host, "Default: 127.0.0.1");
    command.option("--port", arguments.port, "Default: 5000; 0 takes a free one").within(0, UINT16_MAX);
    command.option("--traffic", arguments.traffic,
                   "Segment speeds for the map's first profile: from_osm_node,to_osm_node,km/h. SIGHUP reads it again");
    command.option("--admin-token-file", arguments.admin_token_file,
                   "Turns on /traffic and /prices for those who have the token");
    command.option("--state", arguments.state,
                   "The folder that keeps updates, and shares them between replicas; default with a token: MAP.state");
    command.option("--drain-seconds", arguments.drain_seconds, "How long a shutdown waits for requests in flight")
        .within(0, INT_MAX)
        .shows_default();
    command.flag("--access-log", arguments.logs_access, "Log each request on standard error");
    command.option("--cache-megabytes", arguments.cache_megabytes, "Keep the replies to popular routes; default: none")
        .within(0, 1 << 20);
    command
        .option("--weights-megabytes", arguments.weights_megabytes,
                "For hierarchies of requests' own weights; default: 640 bytes a vertex, more with usual speeds, at "
                "least 64")
        .within(0, 1 << 20);
    command.flag("--no-verify", arguments.skips_verifying, "Do not check the map file's checksums");
    arguments.add_options(command);
    add_limit_flags(command, arguments.request_limits, arguments.server_limits);
}

}  // namespace chemin
