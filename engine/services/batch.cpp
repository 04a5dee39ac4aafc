#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <cassert>

#include "engine/query.hpp"

namespace chemin {
namespace {

/// Calls `answer(router, i)` for each `i` below `count`, on all cores.
void for_each_pair(WorkspacePool& pool, std::size_t count, auto answer) {
    tbb::enumerable_thread_specific<WorkspacePool::Lease> workspaces{std::ref(pool)};
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { answer(workspaces.local().router(), i); });
}

}  // namespace

BatchResult Engine::batch(const Request& request) const {
    assert(request.coordinates.size() % 2 == 0);
    Query query{*this, Service::batch, request};
    const Method method = query.method_for_pairs(request.coordinates.size() / 2, false);
    BatchResult result{query.result()};
    result.routes.resize(request.coordinates.size() / 2);
    for_each_pair(workspaces(), result.routes.size(), [&](Router& router, std::size_t i) {
        const std::array ends{Waypoint{request.coordinates[2 * i]},
                              Waypoint{.location = request.coordinates[2 * i + 1], .number = 1}};
        try {
            result.routes[i] = weighed_totals(query.costing(), router.route(method, ends, true));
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
    for_each_pair(workspaces(), pairs.size(), [&](Router& router, std::size_t i) {
        costs[i] = router.finder().search(method, {std::array{Seed{pairs[i][0]}}, std::array{Seed{pairs[i][1]}}});
    });
    return costs;
}

}  // namespace chemin
