#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/alternatives.hpp"
#include "routing/clock/route_times.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

api::Routes Transaction::route(Places places, const Request& request) const {
    Query query{*this, Service::route, places, request};
    query.expect_coordinates(2, limits().route_coordinates);
    const std::vector<Waypoint> waypoints = query.waypoints();
    const std::vector<std::size_t> leg_ends = query.leg_ends();
    const Method method = query.method();
    Router& router = query.router();

    const Stopwatch watch;
    const Costing& costing = query.costing();
    std::vector<Route> routes;
    routes.push_back(
        router.route(method, waypoints, request.continue_straight.value_or(costing.roads().vehicle.continue_straight)));
    if (leg_ends.size() < waypoints.size()) keep_waypoints(routes.front(), leg_ends);
    if (request.alternatives > 0 && waypoints.size() == 2)
        std::ranges::move(find_alternatives(method, router.finder(), routes.front(), request.alternatives),
                          std::back_inserter(routes));
    api::SearchWork search{std::string{name_of(method.algorithm)}, router.take_settled(), watch.microseconds()};

    api::Routes result{{}, waypoints_of(costing.roads(), routes.front().snaps, request), std::move(search)};
    for (Route& route : routes) {
        set_times(costing, route);
        result.routes.push_back(details_of(costing, route, request));
    }
    return query.stamped(std::move(result));
}

}  // namespace chemin
