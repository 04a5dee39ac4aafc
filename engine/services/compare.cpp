#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/route_weight.hpp"
#include "support/sorted.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

std::vector<EdgeId> edges_of(const Roads& roads, std::span<const VertexId> vertices) {
    std::vector<EdgeId> edges;
    edges.reserve(vertices.size());
    for (const VertexId vertex : vertices) edges.push_back(roads.directed_edge_of[vertex].edge());
    sort_unique(edges);
    return edges;
}

/// Each road as a line. With a limit, only an even sample of the roads, each through a few of its points.
std::vector<std::vector<api::Place>> lines_of(const Roads& roads, std::span<const EdgeId> edges, std::size_t limit) {
    const std::size_t count = std::min(edges.size(), limit);
    std::vector<std::vector<api::Place>> lines(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::vector<Coordinate> points = Shape{roads, edges[i * edges.size() / count]}.points();
        const std::size_t parts = std::min(points.size() - 1, std::max<std::size_t>(2, limit / count));
        for (std::size_t part = 0; part <= parts; ++part)
            lines[i].push_back(points[part * (points.size() - 1) / parts].place());
    }
    return lines;
}

}  // namespace

api::Comparison Transaction::compare(Places places, const Request& request) const {
    Query query{*this, Service::compare, places, request};
    query.expect_coordinates(2, 2);
    const Costing& costing = query.costing();
    Router& router = query.router();
    MethodChoice& choice = query.method_choice();
    const std::vector<Snap> snaps = router.route(choice.choose(Algorithm::automatic), query.waypoints(), true).snaps;
    const Situation situation = choice.situation();
    api::Comparison result{.waypoints = waypoints_of(costing.roads(), snaps, request)};
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        const auto algorithm = static_cast<Algorithm>(i);
        const std::string name{name_of(algorithm)};
        if (is_baseline(algorithm)) continue;
        if (const std::string_view reason = why_not_comparable(algorithm, situation); !reason.empty()) {
            result.missing.push_back({name, std::string{reason}});
            continue;
        }
        const Method method = choice.choose(algorithm);
        router.join(method, snaps, true);  // The first run pays for memory, so it is not the one that is timed.
        router.take_settled();
        const Stopwatch watch;
        const Route route = router.join(method, snaps, true).value();
        const double microseconds = watch.microseconds();
        const auto [used, weight] = weighed_totals(costing, route);
        result.algorithms.push_back({totals_of(costing, used), weight, {name, router.take_settled(), microseconds}});
        if (!request.search_space) continue;
        const std::vector<EdgeId> edges = snaps[0].is_at(snaps[1])
                                              ? std::vector<EdgeId>{}
                                              : edges_of(costing.roads(), router.finder().search_space());
        result.algorithms.back().roads = edges.size();
        result.algorithms.back().search_space = lines_of(costing.roads(), edges, limits().search_space_roads);
    }
    return query.stamped(std::move(result));
}

}  // namespace chemin
