#include <cassert>

#include "engine/bulk_work.hpp"
#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/route_weight.hpp"

namespace chemin {
namespace {

/// Calls `answer(router, i)` for each `i` below `count`, on all cores.
void for_each_pair(WorkspacePool& pool, const Method& method, std::size_t count, Progress& progress, auto answer) {
    const std::size_t block_size = method.hierarchy || method.hub_labels != nullptr ? 64 : 1;
    for_each_block(pool, count, block_size, progress,
                   [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                       for (std::size_t i = first; i < last; ++i) answer(lease.router(), i);
                   });
}

}  // namespace

std::vector<std::variant<PairRoute, Refusal>> Transaction::batch(Places places, const Request& request,
                                                                 Progress& progress) const {
    assert(places.size() % 2 == 0);
    Query query{*this, Service::batch, places, request};
    std::vector<std::variant<PairRoute, Refusal>> routes(places.size() / 2);
    const Method method = query.method_for_pairs(routes.size(), false);
    for_each_pair(workspaces(), method, routes.size(), progress, [&](Router& router, std::size_t i) {
        std::array ends{query.waypoint(2 * i), query.waypoint(2 * i + 1)};
        ends[0].number = 0;
        ends[1].number = 1;
        try {
            const Route route = router.route(method, ends, true);
            const auto [used, weight] = weighed_totals(query.costing(), route);
            routes[i] = PairRoute{
                totals_of(query.costing(), used), weight, {route.snaps[0].metres_away, route.snaps[1].metres_away}};
        } catch (const Refusal& refusal) {
            routes[i] = refusal;
        }
    });
    return routes;
}

std::vector<Cost> Transaction::path_costs(std::span<const VertexPair> pairs, const Request& request) const {
    Query query{*this, Service::batch, {}, request, Query::Needs::any_map};
    const Method method = query.method_for_pairs(pairs.size(), true);
    std::vector<Cost> costs(pairs.size());
    for_each_pair(workspaces(), method, pairs.size(), Progress::unseen(), [&](Router& router, std::size_t i) {
        costs[i] = router.finder().search(method, {std::array{Seed{pairs[i][0]}}, std::array{Seed{pairs[i][1]}}});
    });
    return costs;
}

}  // namespace chemin
