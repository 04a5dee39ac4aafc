#include <cassert>

#include "engine/bulk_work.hpp"
#include "engine/query.hpp"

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

BatchResult Engine::batch(const Request& request, Progress& progress) const {
    assert(request.coordinates.size() % 2 == 0);
    Query query{*this, Service::batch, request};
    const Method method = query.method_for_pairs(request.coordinates.size() / 2, false);
    BatchResult result{query.result()};
    result.routes.resize(request.coordinates.size() / 2);
    for_each_pair(workspaces(), method, result.routes.size(), progress, [&](Router& router, std::size_t i) {
        const std::array ends{Waypoint{request.coordinates[2 * i]},
                              Waypoint{.location = request.coordinates[2 * i + 1], .number = 1}};
        try {
            const Route route = router.route(method, ends, true);
            result.routes[i] = BatchResult::Found{weighed_totals(query.costing(), route),
                                                  {route.snaps[0].metres_away, route.snaps[1].metres_away}};
        } catch (const Refusal& refusal) {
            result.routes[i] = refusal;
        }
    });
    return result;
}

std::vector<Cost> Engine::path_costs(const RequestOptions& options, std::span<const VertexPair> pairs) const {
    const Request request{.options = options};
    Query query{*this, Service::batch, request, Query::Needs::any_map};
    const Method method = query.method_for_pairs(pairs.size(), true);
    std::vector<Cost> costs(pairs.size());
    Progress silent;
    for_each_pair(workspaces(), method, pairs.size(), silent, [&](Router& router, std::size_t i) {
        costs[i] = router.finder().search(method, {std::array{Seed{pairs[i][0]}}, std::array{Seed{pairs[i][1]}}});
    });
    return costs;
}

}  // namespace chemin
