#include <fmt/core.h>

#include "http/services/service.hpp"

namespace chemin {

void serve_nearest(const Call& call) {
    call.expect_coordinates(1, 1);
    Options& options = call.query.options;
    const Waypoint waypoint = take_waypoints(call.query).front();
    const double number = options.number("number", 1, 1e12).value_or(1);
    const WaypointFormat format = WaypointFormat::take(options);
    options.refuse_leftovers();
    if (number > static_cast<double>(call.limits.nearest_results))
        throw Refusal{Code::too_big, fmt::format("number must be at most {}", call.limits.nearest_results)};

    Snapper& snapper = call.workspace.router.snapper();
    const std::vector<Spot> spots =
        snapper.nearby(call.costing, waypoint, static_cast<std::size_t>(number), Snapper::OnePer::segment);
    if (spots.empty()) snapper.refuse(call.costing, waypoint, 0);
    if (format.skipped) return;

    Json& json = call.json;
    const Roads& roads = call.costing.roads();
    json.key("waypoints").array([&] {
        for (const Spot& spot : spots) {
            const Shape shape{roads, {spot.edge, Direction::forward}};
            const std::size_t ahead = spot.usable.forward ? 1 : 0;
            json.object([&] {
                format.write_members(json, roads, spot);
                json.key("nodes").array([&] {
                    json.value(static_cast<std::int64_t>(shape.osm_node(spot.segment + 1 - ahead)));
                    json.value(static_cast<std::int64_t>(shape.osm_node(spot.segment + ahead)));
                });
            });
        }
    });
}

}  // namespace chemin
