#include "formats/json/replies.hpp"

#include "formats/json/route_writer.hpp"
#include "formats/json/waypoint_writer.hpp"

namespace chemin {

void write_members(Json& json, const RouteResult& result, const RequestOptions& options) {
    json.key("routes").array([&] {
        for (const Route& route : result.routes)
            json.object([&] { write_route_members(json, result.costing, route, options); });
    });
    write_waypoints(json, "waypoints", result.costing.roads(), result.routes.front().snaps, options);
    json.key("search").object([&] {
        json.member("algorithm", name_of(result.search.algorithm));
        json.member("settled", result.search.settled);
        json.member("microseconds", Rounded<1>{result.search.microseconds});
    });
}

void write_members(Json& json, const NearestResult& result, const RequestOptions& options) {
    if (options.skip_waypoints) return;
    json.key("waypoints").array([&] {
        for (const NearestResult::Found& found : result.found) {
            json.object([&] {
                write_waypoint_members(json, result.costing.roads(), found.snap, options);
                json.key("nodes").array([&] {
                    for (const OsmId node : found.nodes) json.value(static_cast<std::int64_t>(node));
                });
            });
        }
    });
}

void write_members(Json& json, const TripResult& result, const RequestOptions& options) {
    json.key("trips").array(
        [&] { json.object([&] { write_route_members(json, result.costing, result.route, options); }); });
    if (options.skip_waypoints) return;
    json.key("waypoints").array([&] {
        for (const std::size_t visit : result.visits) {
            json.object([&] {
                write_waypoint_members(json, result.costing.roads(), result.route.snaps[visit], options);
                json.member("trips_index", 0);
                json.member("waypoint_index", visit);
            });
        }
    });
}

void write_members(Json& json, const MatchResult& result, const RequestOptions& options) {
    json.key("matchings").array([&] {
        for (const MatchResult::Matching& matching : result.matchings) {
            json.object([&] {
                json.member("confidence", Rounded<3>{matching.confidence});
                write_route_members(json, result.costing, matching.route, options);
            });
        }
    });
    if (options.skip_waypoints) return;
    const auto write_tracepoint = [&](const MatchResult::Tracepoint& point) {
        write_waypoint_members(json, result.costing.roads(), point.snap, options);
        json.member("matchings_index", point.matching);
        point.waypoint ? json.member("waypoint_index", *point.waypoint) : json.member("waypoint_index", nullptr);
        json.member("alternatives_count", point.alternatives);
    };
    json.key("tracepoints").array([&] {
        for (const std::optional<MatchResult::Tracepoint>& point : result.tracepoints)
            point ? json.object([&] { write_tracepoint(*point); }) : json.value(nullptr);
    });
}

}  // namespace chemin
