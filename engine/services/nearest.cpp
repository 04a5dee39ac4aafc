#include <fmt/core.h>

#include "engine/query.hpp"
#include "engine/results/route_details.hpp"

namespace chemin {

api::NearbyRoads Transaction::nearest(Places places, const Request& request) const {
    Query query{*this, Service::nearest, places, request};
    query.expect_coordinates(1, 1);
    if (request.number > limits().nearest_results)
        throw Refusal{Code::too_big, fmt::format("number must be at most {}", limits().nearest_results)};
    const Waypoint waypoint = query.waypoint(0);
    Snapper& snapper = query.router().snapper();

    api::NearbyRoads result;
    for (const Snap& snap : snapper.nearby(query.costing(), waypoint, request.number, Snapper::OnePer::segment)) {
        const Shape shape{query.costing().roads(), {snap.edge, Direction::forward}};
        const std::size_t ahead = snap.usable.forward ? 1 : 0;
        const auto node = [&](std::size_t i) { return static_cast<std::int64_t>(shape.osm_node(snap.segment + i)); };
        result.waypoints.push_back(
            {waypoint_of(query.costing().roads(), snap, request), {node(1 - ahead), node(ahead)}});
    }
    if (result.waypoints.empty()) snapper.refuse(query.costing(), waypoint, 0);
    if (request.skip_waypoints) result.waypoints.clear();
    return query.stamped(std::move(result));
}

std::vector<std::optional<Refusal>> Transaction::check_places(Service service, Places places,
                                                              const Request& request) const {
    Query query{*this, service, places, request};
    std::vector<std::optional<Refusal>> refusals;
    for (const Waypoint& waypoint : query.waypoints()) {
        try {
            query.router().snapper().require_nearest(query.costing(), waypoint, 0);
            refusals.emplace_back();
        } catch (const Refusal& refusal) {
            refusals.emplace_back(refusal);
        }
    }
    return refusals;
}

}  // namespace chemin
