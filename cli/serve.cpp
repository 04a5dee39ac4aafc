#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>
#include <future>

#include "cli/map_builder.hpp"
#include "cli/signal_waiter.hpp"
#include "cli/stage_meter.hpp"
#include "graph/map_file.hpp"
#include "http/request/common_options.hpp"
#include "http/server/server.hpp"
#include "routing/refusal.hpp"
#include "support/allocator.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

bool serves_map_file(const BuildArguments& arguments) {
    return arguments.inputs.size() == 1 && SectionFile::recognises(arguments.inputs.front());
}

Map build_in_memory(const BuildArguments& arguments, Console console) {
    StageMeter meter{console.err};
    return build_map(arguments, meter, console.err);
}

/// A map that is bad in any way leaves the old one serving.
void reload(Site& site, const BuildArguments& arguments, bool is_map_file, Console console) {
    try {
        if (is_map_file) {
            const SectionFile file{arguments.inputs.front()};
            file.verify();
            site.map.replace(read_map(file));
        } else {
            site.map.replace(build_in_memory(arguments, console));
        }
        ++site.metrics.reloads;
        spdlog::info("the new map is serving");
    } catch (const std::exception& error) {
        ++site.metrics.failed_reloads;
        spdlog::error("the old map goes on serving: {}", printable(error.what()));
    }
}

/// Reading the whole file would delay the start, so its checksums are checked while the server runs.
std::future<void> verify_in_background(SectionFile file) {
    return std::async(std::launch::async, [own = std::move(file)]() mutable {
        try {
            const SectionFile last_user = std::move(own);
            last_user.verify();
        } catch (const Error&) {
            kill(getpid(), SIGTERM);
            throw;
        }
    });
}

void allow_many_connections() {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
}

void set_base_prices(LiveMap& map, const std::vector<std::string>& settings) {
    Options options;
    LiveMap::Prices prices;
    try {
        for (const std::string& setting : settings) {
            const auto [name, value] = cut(setting, '=');
            if (std::ranges::count(kTariffFields, name, [](const auto& field) { return field.first; }) == 0)
                throw UsageError{fmt::format("on a finished map file, --set changes only prices, not {}", quote(name))};
            options.add(std::string{name}, std::string{value});
        }
        prices = take_prices(options);
    } catch (const Refusal& refusal) {
        throw UsageError{refusal.what()};
    }
    map.set_base_prices(prices);
}

void require_profiles(const Map& map, const std::vector<std::string>& profiles) {
    if (profiles == BuildArguments{}.profiles) return;
    for (const std::string& profile : profiles) {
        if (std::ranges::count(map.networks, lower_case(trim(profile)), &Network::name) == 0)
            throw UsageError{fmt::format("the map file has no profile {}; import the extract with it", quote(profile))};
    }
}

void load_traffic(LiveMap& map, const std::filesystem::path& path) {
    const std::vector<SegmentSpeed> speeds = parse_speeds(read_text(path), path.string());
    const std::size_t applied = map.set_speeds(std::string{map.now()->networks.front().name}, speeds);
    spdlog::info("{}: {} speeds applied, {} unknown", path.string(), applied, speeds.size() - applied);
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
            const Course course{EdgeId{(start + i) % roads.edges.size()}, Direction::forward};
            const Traits traits = roads.traits(course);
            if (roads.edges[course.edge()].component > 0 || traits.has(Trait::ferry) || traits.has(Trait::ends_only))
                continue;
            return roads.start_point(course);
        }
        return roads.start_point({EdgeId{0}, Direction::forward});
    };
    const Coordinate from = place_from(roads.edges.size() / 8);
    const Coordinate to = place_from(roads.edges.size() * 5 / 8);
    return fmt::format("/route/v1/{}/{:.6f},{:.6f};{:.6f},{:.6f}?overview=false", network.name, from.lon(), from.lat(),
                       to.lon(), to.lat());
}

}  // namespace

void run_serve(const ServeArguments& arguments, unsigned threads, Console console) {
    spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<spdlog::sinks::stderr_sink_mt>()));
    const std::string token = arguments.admin_token_file.empty() ? "" : read_token(arguments.admin_token_file);
    const bool is_map_file = serves_map_file(arguments.build);
    std::optional<SectionFile> file;
    if (is_map_file) file.emplace(arguments.build.inputs.front());
    Site site{file ? read_map(*file) : build_in_memory(arguments.build, console)};
    if (is_map_file) require_profiles(*site.map.now(), arguments.build.profiles);
    site.admin_token = token;
    site.limits = arguments.limits;
    site.logs_access = arguments.logs_access;
    site.cache_megabytes = arguments.cache_megabytes / threads + (arguments.cache_megabytes % threads > 0 ? 1 : 0);
    if (is_map_file && !arguments.build.overrides.empty()) set_base_prices(site.map, arguments.build.overrides);
    if (!arguments.traffic.empty()) load_traffic(site.map, arguments.traffic);

    keep_freed_memory();
    allow_many_connections();
    const SignalWaiter signals;
    const Server server{site, {arguments.host, arguments.port, threads}};
    std::future<void> verified = file ? verify_in_background(*std::exchange(file, std::nullopt)) : std::future<void>{};
    const bool is_ipv6 = arguments.host.find(':') != std::string::npos;
    const std::string address =
        fmt::format("http://{}:{}", is_ipv6 ? "[" + arguments.host + "]" : arguments.host, server.port());
    console.out << fmt::format("Chemin is serving on {0}\nTry: curl '{0}{1}'", address,
                               example_target(site.map.now()->networks.front()))
                << std::endl;
    while (SignalWaiter::wait() == SignalWaiter::Wish::reload) reload(site, arguments.build, is_map_file, console);
    if (verified.valid()) verified.get();
}

}  // namespace chemin
