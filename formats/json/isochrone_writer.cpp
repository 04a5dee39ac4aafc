#include "formats/json/geojson.hpp"
#include "formats/json/replies.hpp"
#include "formats/json/waypoint_writer.hpp"

namespace chemin {

void write_members(Json& json, const IsochroneResult& result, const RequestOptions& options) {
    json.member("type", "FeatureCollection");
    json.key("features").array([&] {
        for (const IsochroneResult::Area& area : result.areas) {
            const auto write_properties = [&] {
                json.member("limit", Rounded<6>{area.limit});
                json.member("weight_name", result.costing.value_name());
            };
            write_feature(json, write_properties, [&] { write_areas(json, area.outlines); });
        }
    });
    write_waypoints(json, "waypoints", result.costing.roads(), result.centres, options);
}

}  // namespace chemin
