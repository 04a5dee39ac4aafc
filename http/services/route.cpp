#include "http/services/service.hpp"

namespace chemin {

void serve_route(const Call& call) {
    constexpr std::size_t kMostWaypoints = 1000;
    call.expect_coordinates(2, kMostWaypoints);
    Options& options = call.query.options;
    const Roads& roads = call.costing.roads();
    const Method method = call.take_served_method();
    const std::vector<Waypoint> waypoints = take_waypoints(call.query);
    const bool continue_straight = take_continue_straight(options, roads.vehicle);
    const RouteFormat format = RouteFormat::take(options);
    const WaypointFormat waypoint_format = WaypointFormat::take(options);
    options.refuse_leftovers();

    const Stopwatch watch;
    const Route route = call.workspace.router.route(method, waypoints, continue_straight);
    const double microseconds = watch.microseconds();

    Json& json = call.json;
    json.key("routes").array([&] { json.object([&] { write_route_members(json, call.costing, route, format); }); });
    waypoint_format.write_all(json, "waypoints", roads, route.spots);
    call.write_search(method, microseconds);
}

}  // namespace chemin
