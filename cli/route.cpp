#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "formats/json/answers.hpp"
#include "formats/plain_graph.hpp"
#include "formats/route_export.hpp"
#include "formats/svg/grid_picture.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct RouteArguments : MapArguments {
    std::vector<std::string> places;
    std::filesystem::path geojson;
    std::filesystem::path gpx;
    std::filesystem::path svg;
    bool json = false;
};

std::string clock_time(double duration) {
    const std::int64_t seconds = std::llround(duration);
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void print_path(const RouteArguments& arguments, const OpenedMap& map, std::ostream& out) {
    if (arguments.places.size() != 2) throw UsageError{"a route on a graph has one start and one end"};
    const Network& network = map.network();
    as_usage([&] { option::check(Service::batch, arguments.request, 0); });
    const VertexPair ends{parse_vertex(network, arguments.places[0]), parse_vertex(network, arguments.places[1])};
    const VertexPath result = map->path(ends, arguments.request);
    if (result.cost == kInfinity)
        throw Error{fmt::format("No route from {} to {}", arguments.places[0], arguments.places[1])};

    std::vector<std::string> names;
    for (const VertexId vertex : result.vertices) {
        names.push_back(fmt::to_string(fmt::join(vertex_cells(network, vertex), ",")));
        if (arguments.json && network.grid) names.back() = '[' + names.back() + ']';
    }
    const std::string weight = spell_weight(network, result.cost, ends[0], ends[1]);
    const std::string_view algorithm = result.search.algorithm;
    if (!arguments.svg.empty()) write_text(arguments.svg, draw_in_svg(network, result.vertices));
    if (arguments.json) {
        out << fmt::format(R"({{"code":"Ok","weight":{},"path":[{}],"search":{{"algorithm":"{}","settled":{}}}}})",
                           weight, fmt::join(names, ","), algorithm, result.search.settled)
            << '\n';
    } else {
        out << fmt::format("weight  {}\npath    {}\nsearch  {}, {} settled\n", weight, fmt::join(names, " "), algorithm,
                           result.search.settled);
        if (network.grid) out << draw_in_text(network, result.vertices);
    }
}

void print_totals(const api::DetailedRoute& route, std::ostream& out) {
    const api::DetailedRoute::Price& price = route.price;
    out << fmt::format("distance  {:.2f} km\nduration  {}\n", route.totals.distance / 1000,
                       clock_time(route.totals.duration))
        << fmt::format("price     {:.2f} {} (fuel {:.2f}, toll {:.2f}, ferry {:.2f}, time {:.2f})\n", price.total,
                       price.currency, price.fuel, price.toll, price.ferry, price.time);
    if (!route.departure.empty()) out << fmt::format("departure {}\narrival   {}\n", route.departure, route.arrival);
    if (route.ascent)
        out << fmt::format("climb     {:.0f} m up, {:.0f} m down\n", *route.ascent, route.descent.value());
}

void print_steps(const api::DetailedRoute& route, std::ostream& out) {
    out << '\n';
    Length driven;
    for (const api::RouteLeg& leg : route.legs) {
        for (const api::RouteStep& step : leg.steps) {
            out << fmt::format("{:>8.2f} km  {}\n", driven.units() / 1000, printable(step.maneuver.instruction));
            driven += Length::nearest(step.totals.distance);
        }
    }
}

void print_routes(const api::Routes& result, const Request& request, std::string_view profile, std::ostream& out) {
    for (std::size_t i = 0; i < result.routes.size(); ++i) {
        out << (i == 0 ? fmt::format("{} route for {}\n", name_of(request.metric), profile)
                       : fmt::format("\nalternative {}\n", i));
        print_totals(result.routes[i], out);
        if (i == 0) out << fmt::format("search    {}, {} settled\n", result.search.algorithm, result.search.settled);
        if (request.steps) print_steps(result.routes[i], out);
    }
}

Request with_sentences(Request request) {
    if (request.language.empty()) request.language = "en";
    return request;
}

/// The files have the whole line, the steps and the heights, whatever the flags say of the reply.
void export_route(const RouteArguments& arguments, const OpenedMap& map, Places places) {
    Request request = with_sentences(arguments.request);
    request.overview = "full";
    request.steps = true;
    if (map.network().roads->heights) request.annotations = {"elevation"};
    const api::DetailedRoute route = map->route(places, request).routes.front();
    if (!arguments.geojson.empty()) write_text(arguments.geojson, as_geojson(route));
    if (!arguments.gpx.empty()) write_text(arguments.gpx, as_gpx(route));
}

void run_route(RouteArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    if (!arguments.svg.empty() && !map.network().grid) throw UsageError{"--svg needs a grid"};
    if (!(arguments.gpx.empty() && arguments.geojson.empty()) && !map.network().roads)
        throw UsageError{"--gpx and --geojson need a map of roads"};
    if (!map.network().roads) return print_path(arguments, map, console.out);

    // One who asks for a single route wants all of it, unless a flag says otherwise.
    Request& request = arguments.request;
    if (!arguments.given->has_read("geometries")) request.geometries = "geojson";
    if (!arguments.given->has_read("steps")) request.steps = true;
    const std::vector<Coordinate> places = map.find_places(arguments.places, console.err);
    if (!arguments.geojson.empty() || !arguments.gpx.empty()) export_route(arguments, map, places);
    if (!arguments.json)
        return print_routes(map->route(places, with_sentences(request)), request, map.network().name, console.out);
    Buffer body;
    write_answer(body, *map, Service::route, places, request);
    console.out << text_of(body) << '\n';
}

}  // namespace

void define_route(Command& command) {
    RouteArguments& arguments = command.runs(run_route);
    arguments.add_map(command);
    command
        .option("PLACES", arguments.places,
                "FROM [VIA...] TO: lon,lat or a name on roads, x,y on a grid, a vertex number on a graph")
        .required()
        .takes(2, -1);
    arguments.add_options(command, Service::route);
    command.flag("--json", arguments.json, "Print the reply as the server would");
    command.destination("--geojson", arguments.geojson, FileFormat::geojson,
                        "Also write the route to this GeoJSON file");
    command.destination("--gpx", arguments.gpx, FileFormat::gpx, "Also write the route to this GPX file");
    command.destination("--svg", arguments.svg, FileFormat::svg, "Also draw the path on a grid into this SVG file");
}

}  // namespace chemin
