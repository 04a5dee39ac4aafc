#include <fmt/format.h>

#include "cli/open_request.hpp"
#include "cli/plain_graph.hpp"
#include "cli/route/export.hpp"
#include "cli/route/grid_picture.hpp"
#include "cli/route/wording.hpp"
#include "http/api.hpp"
#include "http/request/common_options.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::string clock_time(Duration duration) {
    const std::int64_t seconds = std::llround(duration.units());
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void route_on_graph(const RouteArguments& arguments, OpenRequest& request, std::ostream& out) {
    if (arguments.places.size() != 2) throw UsageError{"a route on a graph has one start and one end"};
    const Method method = take_method(request.query.options, request.costing);
    const Seed source{parse_vertex(request.network, arguments.places[0])};
    const Seed target{parse_vertex(request.network, arguments.places[1])};
    PathFinder finder;
    const Cost cost = finder.search(method, {{&source, 1}, {&target, 1}});
    if (cost == kInfinity) throw Error{fmt::format("No route from {} to {}", arguments.places[0], arguments.places[1])};

    const Network& network = request.network;
    const std::span<const VertexId> path = finder.path();
    std::vector<std::string> names;
    for (const VertexId vertex : path) {
        names.push_back(fmt::to_string(fmt::join(vertex_cells(network, vertex), ",")));
        if (arguments.json && network.grid) names.back() = '[' + names.back() + ']';
    }
    const std::string weight = spell_weight(network, cost, source.vertex, target.vertex);
    const std::string_view algorithm = name_of(method.algorithm);
    if (!arguments.svg.empty()) write_text(arguments.svg, draw_in_svg(network, path));
    if (arguments.json) {
        out << fmt::format(R"({{"code":"Ok","weight":{},"path":[{}],"search":{{"algorithm":"{}","settled":{}}}}})",
                           weight, fmt::join(names, ","), algorithm, finder.settled())
            << '\n';
    } else {
        out << fmt::format("weight  {}\npath    {}\nsearch  {}, {} settled\n", weight, fmt::join(names, " "), algorithm,
                           finder.settled());
        if (network.grid) out << draw_in_text(network, path);
    }
}

void print_reply(OpenRequest& request, std::ostream& out) {
    request.query.service = "route";
    request.query.options.add("overview", "full");
    request.query.options.add("geometries", "geojson");
    request.query.options.add("steps", "true");
    Buffer body;
    Site site{request.map};
    Api{site}.answer(request.query, body);
    out << text_of(body) << '\n';
}

void print_route(const Method& method, const Route& route, std::size_t settled, std::ostream& out) {
    const Costing& costing = method.costing;
    const Vehicle& vehicle = costing.roads().vehicle;
    const Quantities used = route.used();
    const Price price = costing.tariff().price(used);
    out << fmt::format("{} route for {}\n", name_of(costing.metric()), costing.network().name)
        << fmt::format("distance  {:.2f} km\nduration  {}\n", used.length.units() / 1000, clock_time(used.duration))
        << fmt::format("price     {:.2f} {} (fuel {:.2f}, toll {:.2f}, ferry {:.2f}, time {:.2f})\n", price.total(),
                       vehicle.currency(), price.fuel, price.toll, price.ferry, price.time)
        << fmt::format("search    {}, {} settled\n\n", name_of(method.algorithm), settled);
    Length driven;
    for (const Leg& leg : route.legs) {
        for (const Step& step : steps_of(costing.network(), leg)) {
            out << fmt::format("{:>8.2f} km  {}\n", driven.units() / 1000, printable(word_step(costing.roads(), step)));
            driven += step.used.length;
        }
    }
}

}  // namespace

void run_route(const RouteArguments& arguments, Console console) {
    OpenRequest request{arguments.query};
    if (!arguments.svg.empty() && !request.network.grid) throw UsageError{"--svg needs a grid"};
    if (!(arguments.gpx.empty() && arguments.geojson.empty()) && !request.network.roads)
        throw UsageError{"--gpx and --geojson need a map of roads"};
    if (!request.network.roads) return route_on_graph(arguments, request, console.out);
    for (const std::string& place : arguments.places) request.query.coordinates.push_back(parse_coordinate(place));
    const Method method = take_method(request.query.options, request.costing);
    Router router;
    const Route route =
        router.route(method, take_waypoints(request.query), request.costing.roads().vehicle.continue_straight);
    if (!arguments.geojson.empty()) write_text(arguments.geojson, as_geojson(request.costing, route));
    if (!arguments.gpx.empty()) write_text(arguments.gpx, as_gpx(request.costing, route));
    arguments.json ? print_reply(request, console.out) : print_route(method, route, router.take_settled(), console.out);
}

}  // namespace chemin
