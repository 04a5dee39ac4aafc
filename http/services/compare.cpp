#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

/// Each road as a line through its middle. Of a large search, an even sample.
void write_search_space(Json& json, const Roads& roads, std::span<const VertexId> settled) {
    constexpr std::size_t kMostRoads = 15'000;
    std::vector<EdgeId> edges;
    for (const VertexId vertex : settled) edges.push_back(roads.course_of[vertex].edge());
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

    json.member("roads", edges.size());
    json.key("search_space").object([&] {
        json.member("type", "MultiLineString");
        json.key("coordinates").array([&] {
            const std::size_t count = std::min(edges.size(), kMostRoads);
            for (std::size_t i = 0; i < count; ++i) {
                const std::span<const Coordinate> points = roads.points[edges[i * edges.size() / count]];
                const std::size_t parts = std::min(points.size() - 1, std::max<std::size_t>(2, kMostRoads / count));
                json.array([&] {
                    for (std::size_t part = 0; part <= parts; ++part)
                        json.value(points[part * (points.size() - 1) / parts]);
                });
            }
        });
    });
}

}  // namespace

void serve_compare(const Call& call) {
    call.expect_coordinates(2, 2);
    Options& options = call.query.options;
    const Costing& costing = call.costing;
    const std::vector<Waypoint> waypoints = take_waypoints(call.query);
    const bool wants_space = options.flag("search_space", false);
    const WaypointFormat format = WaypointFormat::take(options);
    options.refuse_leftovers();

    Router& router = call.workspace.router;
    const std::vector<Spot> spots = router.route(Method{costing}, waypoints, true).spots;
    Json& json = call.json;
    json.key("algorithms").array([&] {
        for (const Algorithm algorithm : comparable_algorithms(costing)) {
            if (is_baseline(algorithm)) continue;
            const Method method{costing, algorithm};
            router.join(method, spots, true);  // The first run pays for memory.
            router.take_settled();
            const Stopwatch watch;
            const Route route = router.join(method, spots, true).value();
            const double microseconds = watch.microseconds();
            json.object([&] {
                json.member("name", name_of(algorithm));
                write_totals(json, costing, route.used());
                json.member("settled", router.take_settled());
                json.member("microseconds", Rounded<1>{microseconds});
                if (wants_space)
                    write_search_space(
                        json, costing.roads(),
                        spots[0].is_at(spots[1]) ? std::vector<VertexId>{} : router.finder().search_space());
            });
        }
    });
    format.write_all(json, "waypoints", costing.roads(), spots);
}

}  // namespace chemin
