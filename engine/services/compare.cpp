#include "engine/query.hpp"
#include "support/stopwatch.hpp"

namespace chemin {
namespace {

std::vector<EdgeId> edges_of(const Roads& roads, std::span<const VertexId> vertices) {
    std::vector<EdgeId> edges;
    edges.reserve(vertices.size());
    for (const VertexId vertex : vertices) edges.push_back(roads.directed_edge_of[vertex].edge());
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

}  // namespace

CompareResult Engine::compare(const Request& request) const {
    Query query{*this, Service::compare, request};
    query.expect_coordinates(2, 2);
    Router& router = query.router();
    MethodChoice& choice = query.method_choice();

    CompareResult result{query.result(),
                         router.route(choice.choose(Algorithm::automatic), query.waypoints(), true).snaps};
    const std::vector<Snap>& snaps = result.snaps;
    const std::vector<Algorithm> comparable = choice.comparable_algorithms();
    for (std::size_t i = 1; i < kAlgorithmNames.size(); ++i) {
        const auto algorithm = static_cast<Algorithm>(i);
        if (!is_baseline(algorithm) && std::ranges::count(comparable, algorithm) == 0)
            result.missing.push_back({algorithm, choice.why_not_comparable(algorithm)});
    }
    for (const Algorithm algorithm : comparable) {
        if (is_baseline(algorithm)) continue;
        const Method method = choice.choose(algorithm);
        router.join(method, snaps, true);  // The first run pays for memory, so it is not the one that is timed.
        router.take_settled();
        const Stopwatch watch;
        const Route route = router.join(method, snaps, true).value();
        const double microseconds = watch.microseconds();
        result.runs.push_back(
            {weighed_totals(query.costing(), route), {algorithm, router.take_settled(), microseconds}});
        if (request.options.search_space && !snaps[0].is_at(snaps[1]))
            result.runs.back().search_space = edges_of(query.costing().roads(), router.finder().search_space());
    }
    return result;
}

}  // namespace chemin
