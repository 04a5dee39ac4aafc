#include <fmt/format.h>

#include "cli/opened_map.hpp"
#include "formats/json/replies.hpp"
#include "formats/plain_graph.hpp"
#include "formats/route_export.hpp"
#include "formats/sentences/sentence.hpp"
#include "formats/svg/grid_picture.hpp"
#include "routing/climb.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::string clock_time(Duration duration) {
    const std::int64_t seconds = std::llround(duration.units());
    return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

void print_path(const RouteArguments& arguments, const OpenedMap& map, std::ostream& out) {
    if (arguments.places.size() != 2) throw UsageError{"a route on a graph has one start and one end"};
    const Network& network = map.network();
    const RequestOptions options = map.request(Service::batch).options;
    const VertexPair ends{parse_vertex(network, arguments.places[0]), parse_vertex(network, arguments.places[1])};
    const PathResult result = map.engine().path(options, ends);
    if (result.cost == kInfinity)
        throw Error{fmt::format("No route from {} to {}", arguments.places[0], arguments.places[1])};

    std::vector<std::string> names;
    for (const VertexId vertex : result.vertices) {
        names.push_back(fmt::to_string(fmt::join(vertex_cells(network, vertex), ",")));
        if (arguments.json && network.grid) names.back() = '[' + names.back() + ']';
    }
    const std::string weight = spell_weight(network, result.cost, ends[0], ends[1]);
    const std::string_view algorithm = name_of(result.search.algorithm);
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

void print_totals(const Costing& costing, const Route& route, std::ostream& out) {
    const Quantities used = route.used();
    const Price price = costing.tariff().price(used);
    out << fmt::format("distance  {:.2f} km\nduration  {}\n", used.length.units() / 1000, clock_time(used.duration))
        << fmt::format("price     {:.2f} {} (fuel {:.2f}, toll {:.2f}, ferry {:.2f}, time {:.2f})\n", price.total(),
                       costing.roads().vehicle.currency(), price.fuel, price.toll, price.ferry, price.time);
    if (route.departure) {
        out << fmt::format("departure {}\narrival   {}\n", costing.clock()->spell(*route.departure),
                           costing.clock()->spell(*route.departure + used.duration));
    }
    if (!costing.roads().heights) return;
    const Climb climb = climb_of(costing.roads(), route);
    out << fmt::format("climb     {:.0f} m up, {:.0f} m down\n", climb.ascent, climb.descent);
}

void print_steps(const Costing& costing, const Route& route, std::string_view language, std::ostream& out) {
    out << '\n';
    Length driven;
    for_each_instruction(costing.network(), route, [&](const Step& step, const Instruction& told) {
        out << fmt::format("{:>8.2f} km  {}\n", driven.units() / 1000, printable(sentence_for(told, language)));
        driven += step.used.length;
    });
}

void print_routes(const RouteResult& result, const RequestOptions& options, std::ostream& out) {
    const Costing& costing = result.costing;
    for (std::size_t i = 0; i < result.routes.size(); ++i) {
        out << (i == 0 ? fmt::format("{} route for {}\n", name_of(costing.metric()), costing.network().stored.name)
                       : fmt::format("\nalternative {}\n", i));
        print_totals(costing, result.routes[i], out);
        if (i == 0)
            out << fmt::format("search    {}, {} settled\n", name_of(result.search.algorithm), result.search.settled);
        if (options.steps) print_steps(costing, result.routes[i], options.language, out);
    }
}

}  // namespace

void run_route(const RouteArguments& arguments, Console console) {
    QueryArguments query = arguments.query;
    const OpenedMap map{query, console};
    if (!arguments.svg.empty() && !map.network().grid) throw UsageError{"--svg needs a grid"};
    if (!(arguments.gpx.empty() && arguments.geojson.empty()) && !map.network().roads)
        throw UsageError{"--gpx and --geojson need a map of roads"};
    if (!map.network().roads) return print_path(arguments, map, console.out);

    // One who asks for a single route wants all of it, unless a flag says otherwise.
    query.options.insert({{"overview", "full"}, {"geometries", "geojson"}, {"steps", "true"}});
    std::vector<Coordinate> places;
    places.reserve(arguments.places.size());
    for (const std::string& text : arguments.places) places.push_back(map.find_place(text, console.err));
    const Request request = map.request(Service::route, std::move(places));
    const RouteResult result = map.engine().route(request);
    if (!arguments.geojson.empty()) write_text(arguments.geojson, as_geojson(result.costing, result.routes.front()));
    if (!arguments.gpx.empty())
        write_text(arguments.gpx, as_gpx(result.costing, result.routes.front(), request.options.language));
    if (!arguments.json) return print_routes(result, request.options, console.out);
    Buffer body;
    write_success(body, [&](Json& json) {
        write_members(json, result, request.options);
        write_data_version(json, result.costing.roads());
    });
    console.out << text_of(body) << '\n';
}

}  // namespace chemin
