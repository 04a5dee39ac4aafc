#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::size_t take_alternatives(Options& options) {
    constexpr double kMost = 10;
    const std::string text = lower_case(options.take("alternatives").value_or("false"));
    if (is_one_of(text, {"true", "false"})) return text == "true" ? 1 : 0;
    return static_cast<std::size_t>(read_number("alternatives", text, 0, kMost));
}

}  // namespace

void serve_route(const Call& call) {
    call.expect_coordinates(2, call.limits.route_coordinates);
    Options& options = call.query.options;
    const Roads& roads = call.costing.roads();
    const Method method = call.take_served_method();
    const std::vector<Waypoint> waypoints = take_waypoints(call.query);
    const std::vector<std::size_t> leg_ends = call.take_leg_ends();
    const std::size_t alternatives = take_alternatives(options);
    const bool continue_straight = take_continue_straight(options, roads.vehicle);
    const RouteFormat format = RouteFormat::take(options);
    const WaypointFormat waypoint_format = WaypointFormat::take(options);
    options.refuse_leftovers();

    const Stopwatch watch;
    Router& router = call.workspace.router;
    Route best = router.route(method, waypoints, continue_straight);
    std::vector<Route> others;
    if (alternatives > 0 && waypoints.size() == 2)
        others = call.workspace.alternatives.find(method, router.finder(), best, alternatives);
    if (leg_ends.size() < waypoints.size()) keep_waypoints(best, leg_ends);
    const double microseconds = watch.microseconds();

    Json& json = call.json;
    json.key("routes").array([&] {
        json.object([&] { write_route_members(json, call.costing, best, format); });
        for (const Route& route : others) json.object([&] { write_route_members(json, call.costing, route, format); });
    });
    waypoint_format.write_all(json, "waypoints", roads, best.spots);
    call.write_search(method, microseconds);
}

}  // namespace chemin
