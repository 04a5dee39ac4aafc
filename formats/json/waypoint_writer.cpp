#include "formats/json/waypoint_writer.hpp"

#include "routing/route.hpp"

namespace chemin {

void write_waypoint_members(Json& json, const Roads& roads, const Snap& snap, const RequestOptions& options) {
    json.member("location", snap.location);
    json.member("name", road_name_at(roads, snap));
    json.member("distance", Rounded<2>{snap.metres_away});
    if (options.generate_hints) json.member("hint", "");
}

void write_waypoints(Json& json, std::string_view name, const Roads& roads, std::span<const Snap> snaps,
                     const RequestOptions& options) {
    if (options.skip_waypoints) return;
    json.key(name).array([&] {
        for (const Snap& snap : snaps) json.object([&] { write_waypoint_members(json, roads, snap, options); });
    });
}

}  // namespace chemin
