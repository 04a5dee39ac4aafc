#include <fmt/core.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/map_builder.hpp"
#include "cli/signal_waiter.hpp"
#include "cli/stage_meter.hpp"
#include "graph/map_file.hpp"
#include "http/server.hpp"

namespace chemin {
namespace {

Map open_or_build(const BuildArguments& arguments, Console console) {
    if (arguments.inputs.size() == 1 && SectionFile::recognises(arguments.inputs.front())) {
        if (!arguments.overrides.empty()) throw UsageError{"--set changes an import; this is a finished map file"};
        return read_map(SectionFile{arguments.inputs.front()});
    }
    StageMeter meter{console.err};
    return build_map(arguments, meter, console.err);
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
    const Map map = open_or_build(arguments.build, console);

    const SignalWaiter signals;
    const Server server{map, {arguments.host, arguments.port, threads}};
    const bool is_ipv6 = arguments.host.find(':') != std::string::npos;
    const std::string address =
        fmt::format("http://{}:{}", is_ipv6 ? "[" + arguments.host + "]" : arguments.host, server.port());
    console.out << fmt::format("Chemin is serving on {0}\nTry: curl '{0}{1}'", address,
                               example_target(map.networks.front()))
                << std::endl;
    SignalWaiter::wait();
}

}  // namespace chemin
