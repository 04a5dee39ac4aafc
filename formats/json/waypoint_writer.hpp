#pragma once

#include <span>

#include "engine/request.hpp"
#include "formats/json/json.hpp"

namespace chemin {

/// Writes the members of OSRM's Waypoint object.
void write_waypoint_members(Json& json, const Roads& roads, const Snap& snap, const RequestOptions& options);

/// Writes an array of them as the member `name`, unless the request has `skip_waypoints`.
void write_waypoints(Json& json, std::string_view name, const Roads& roads, std::span<const Snap> snaps,
                     const RequestOptions& options);

}  // namespace chemin
