#include "routing/trip/trip.hpp"
#include "http/reply/route_writer.hpp"
#include "http/request/common_options.hpp"
#include "http/services/service.hpp"

namespace chemin {

void serve_trip(const Call& call) {
    constexpr std::array<std::string_view, 2> kSources{"any", "first"};
    constexpr std::array<std::string_view, 2> kDestinations{"any", "last"};
    call.expect_coordinates(2, call.limits.trip_coordinates);
    Options& options = call.query.options;
    const Method method = call.take_served_method();
    const std::vector<Waypoint> waypoints = take_waypoints(call.query);
    const TripShape shape{options.flag("roundtrip", true), options.choice("source", kSources, false),
                          options.choice("destination", kDestinations, false)};
    const RouteFormat format = RouteFormat::take(options);
    const WaypointFormat waypoint_format = WaypointFormat::take(options);
    options.refuse_leftovers();
    call.expect_few_searches(method, waypoints.size());

    const Trip trip = find_trip(method, call.workspace.router, call.workspace.tables, waypoints, shape);

    Json& json = call.json;
    json.key("trips").array([&] { json.object([&] { write_route_members(json, call.costing, trip.route, format); }); });
    if (waypoint_format.skipped) return;
    std::vector<std::size_t> visits(trip.order.size());
    for (std::size_t visit = 0; visit < visits.size(); ++visit) visits[trip.order[visit]] = visit;
    json.key("waypoints").array([&] {
        for (const std::size_t visit : visits) {
            json.object([&] {
                waypoint_format.write_members(json, call.costing.roads(), trip.route.spots[visit]);
                json.member("trips_index", 0);
                json.member("waypoint_index", visit);
            });
        }
    });
}

}  // namespace chemin
