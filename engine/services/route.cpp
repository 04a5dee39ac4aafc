#include "engine/query.hpp"
#include "routing/alternatives.hpp"
#include "routing/clock/route_times.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

RouteResult Engine::route(const Request& request) const {
    Query query{*this, Service::route, request};
    query.expect_coordinates(2, query.limits().route_coordinates);
    const RequestOptions& options = request.options;
    const std::vector<Waypoint> waypoints = query.waypoints();
    const std::vector<std::size_t> leg_ends = query.leg_ends();
    const Method method = query.method();
    Router& router = query.router();

    const Stopwatch watch;
    RouteResult result{query.result()};
    Route& best = result.routes.emplace_back(router.route(
        method, waypoints, options.continue_straight.value_or(query.costing().roads().vehicle.continue_straight)));
    if (leg_ends.size() < waypoints.size()) keep_waypoints(best, leg_ends);
    if (options.alternatives > 0 && waypoints.size() == 2 && !query.costing().varies()) {
        std::ranges::move(find_alternatives(method, router.finder(), best, options.alternatives),
                          std::back_inserter(result.routes));
    }
    for (Route& route : result.routes) set_times(query.costing(), route);
    result.search = {method.algorithm, router.take_settled(), watch.microseconds()};
    return result;
}

}  // namespace chemin
