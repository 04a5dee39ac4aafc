#include <cassert>

#include <fmt/format.h>

#include "engine/bulk_work.hpp"
#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/route_weight.hpp"
#include "support/text.hpp"
#include "support/times.hpp"

namespace chemin {
namespace {

/// Calls `answer(router, i)` for each `i` below `count`, on all cores.
void for_each_pair(WorkspacePool& pool, const Method& method, std::size_t count, Progress& progress, auto answer) {
    const std::size_t block_size = method.hierarchy || method.hub_labels != nullptr ? 64
                                   : method.periods != nullptr                      ? 8
                                                                                    : 1;
    for_each_block(pool, count, block_size, progress,
                   [&](WorkspacePool::Lease& lease, std::size_t first, std::size_t last) {
                       for (std::size_t i = first; i < last; ++i) answer(lease.router(), i);
                   });
}

PairRoute route_pair(const Query& query, const Method& method, Router& router, std::size_t pair) {
    std::array ends{query.waypoint(2 * pair), query.waypoint(2 * pair + 1)};
    ends[0].number = 0;
    ends[1].number = 1;
    const Route route = router.route(method, ends, true);
    const auto [used, weight] = weighed_totals(method.costing, route);
    return {totals_of(method.costing, used), weight, {route.snaps[0].metres_away, route.snaps[1].metres_away}};
}

}  // namespace

std::vector<std::variant<PairRoute, Refusal>> Transaction::batch(Places places, const Request& request,
                                                                 std::span<const std::string> departures,
                                                                 Progress& progress) const {
    assert(places.size() % 2 == 0 && (departures.empty() || departures.size() == places.size() / 2));
    std::vector<std::variant<PairRoute, Refusal>> routes(places.size() / 2);
    std::vector<std::size_t> usual;
    std::vector<std::size_t> with_own_time;
    for (std::size_t i = 0; i < routes.size(); ++i)
        (departures.empty() || departures[i].empty() ? usual : with_own_time).push_back(i);
    const auto route_all = [&](std::span<const std::size_t> pairs, const Request& shared, auto answer) {
        Query query{*this, Service::batch, places, shared};
        const Method method = query.method_for_pairs(pairs.size(), false);
        for_each_pair(workspaces(), method, pairs.size(), progress, [&](Router& router, std::size_t i) {
            try {
                routes[pairs[i]] = answer(query, method, router, pairs[i]);
            } catch (const Refusal& refusal) {
                routes[pairs[i]] = refusal;
            }
        });
    };
    if (!usual.empty() || with_own_time.empty()) route_all(usual, request, route_pair);
    if (with_own_time.empty()) return routes;

    if (!request.arrive_by.empty())
        throw Refusal{Code::invalid_options, "Rows with their own depart_at do not go with arrive_by"};
    Request timed = request;
    timed.depart_at = "now";
    route_all(with_own_time, timed, [&](const Query& query, const Method& method, Router& router, std::size_t pair) {
        const std::optional<WrittenTime> time = parse_time_cell(departures[pair]);
        if (!time) {
            throw Refusal{Code::invalid_value,
                          fmt::format("depart_at is {}, not a date and time such as 2026-03-04T08:00",
                                      quote(printable(departures[pair])))};
        }
        if (!query.costing().varies()) return route_pair(query, method, router, pair);
        const Costing costing = query.costing().at(*time);
        return route_pair(query, {.costing = costing, .algorithm = method.algorithm, .periods = method.periods}, router,
                          pair);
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
