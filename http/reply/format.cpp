#include "http/reply/format.hpp"

#include "http/polyline.hpp"

namespace chemin {

RouteFormat RouteFormat::take(Options& options) {
    constexpr std::array<std::string_view, 3> kGeometries{"polyline", "polyline6", "geojson"};
    constexpr std::array<std::string_view, 3> kOverviews{"simplified", "full", "false"};
    RouteFormat format{options.choice("geometries", kGeometries, Geometries::polyline),
                       options.choice("overview", kOverviews, Overview::simplified),
                       {},
                       options.flag("steps", false)};
    const std::string annotations = lower_case(options.take("annotations").value_or("false"));
    if (annotations == "true") {
        format.annotations.set().reset(static_cast<std::size_t>(Annotation::price));
    } else if (annotations != "false") {
        for (const std::string_view word : split(annotations, ','))
            format.annotations.set(read_word("annotations", word, kAnnotationNames));
    }
    return format;
}

WaypointFormat WaypointFormat::take(Options& options) {
    return {options.flag("skip_waypoints", false), options.flag("generate_hints", true)};
}

void WaypointFormat::write_members(Json& json, const Roads& roads, const Spot& spot) const {
    json.member("location", spot.location);
    json.member("name", roads.text(roads.roads[roads.edges[spot.edge].road].name));
    json.member("distance", Rounded<2>{spot.metres_away});
    if (hints) json.member("hint", "");
}

void WaypointFormat::write_all(Json& json, std::string_view name, const Roads& roads,
                               std::span<const Spot> spots) const {
    if (skipped) return;
    json.key(name).array([&] {
        for (const Spot& spot : spots) json.object([&] { write_members(json, roads, spot); });
    });
}

void write_line(Json& json, std::span<const Coordinate> line, Geometries geometries) {
    if (geometries == Geometries::geojson) {
        json.object([&] {
            json.member("type", "LineString");
            json.key("coordinates").array([&] {
                for (const Coordinate point : line) json.value(point);
            });
        });
        return;
    }
    json.raw(line.size() * kPolylineBytesPerPoint + 2, [&](char* out) {
        *out = '"';
        out = write_polyline(out + 1, line, geometries == Geometries::polyline ? 5 : 6);
        *out = '"';
        return out + 1;
    });
}

}  // namespace chemin
