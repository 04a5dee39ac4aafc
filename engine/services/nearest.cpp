#include <fmt/core.h>

#include "engine/query.hpp"

namespace chemin {

NearestResult Engine::nearest(const Request& request) const {
    Query query{*this, Service::nearest, request};
    query.expect_coordinates(1, 1);
    if (request.options.number > query.limits().nearest_results)
        throw Refusal{Code::too_big, fmt::format("number must be at most {}", query.limits().nearest_results)};
    const Waypoint waypoint = query.waypoints().front();
    Snapper& snapper = query.router().snapper();

    NearestResult result{query.result()};
    for (const Snap& snap :
         snapper.nearby(query.costing(), waypoint, request.options.number, Snapper::OnePer::segment)) {
        const Shape shape{query.costing().roads(), {snap.edge, Direction::forward}};
        const std::size_t ahead = snap.usable.forward ? 1 : 0;
        result.found.push_back(
            {snap, {shape.osm_node(snap.segment + 1 - ahead), shape.osm_node(snap.segment + ahead)}});
    }
    if (result.found.empty()) snapper.refuse(query.costing(), waypoint, 0);
    return result;
}

std::vector<std::optional<Refusal>> Engine::check_places(const Request& request) const {
    Query query{*this, Service::nearest, request};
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
