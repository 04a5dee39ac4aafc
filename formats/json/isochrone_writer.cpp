#include "formats/json/replies.hpp"
#include "formats/json/waypoint_writer.hpp"

namespace chemin {
namespace {

void write_outline(Json& json, const Outline& outline) {
    json.array([&] {
        for (const std::vector<Vector>& ring : outline) {
            json.array([&] {
                for (const Vector point : ring) {
                    json.array([&] {
                        json.value(Rounded<6>{point.x});
                        json.value(Rounded<6>{point.y});
                    });
                }
            });
        }
    });
}

void write_geometry(Json& json, std::span<const Outline> outlines) {
    json.object([&] {
        json.member("type", outlines.size() == 1 ? "Polygon" : "MultiPolygon");
        json.key("coordinates");
        if (outlines.size() == 1) return write_outline(json, outlines.front());
        json.array([&] {
            for (const Outline& outline : outlines) write_outline(json, outline);
        });
    });
}

}  // namespace

void write_members(Json& json, const IsochroneResult& result, const RequestOptions& options) {
    json.member("type", "FeatureCollection");
    json.key("features").array([&] {
        for (const IsochroneResult::Area& area : result.areas) {
            json.object([&] {
                json.member("type", "Feature");
                json.key("properties").object([&] {
                    json.member("limit", Rounded<6>{area.limit});
                    json.member("weight_name", result.costing.value_name());
                });
                write_geometry(json.key("geometry"), area.outlines);
            });
        }
    });
    write_waypoints(json, "waypoints", result.costing.roads(), result.centres, options);
}

}  // namespace chemin
