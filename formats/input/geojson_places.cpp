#include <fmt/format.h>

#include "formats/input/coordinates.hpp"
#include "formats/input/json_document.hpp"
#include "formats/input/place_file.hpp"
#include "graph/algorithms/planar.hpp"
#include "support/csv.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// Empty for all but a string and a number.
std::string scalar_text(const JsonValue& value) {
    if (value.IsInt64()) return fmt::to_string(value.GetInt64());
    return value.IsString() ? std::string{string_of(value)} : value.IsNumber() ? fmt::to_string(value.GetDouble()) : "";
}

std::string property_of(const JsonValue& feature, std::initializer_list<std::string_view> keys) {
    const JsonValue& properties = member(feature, "properties");
    if (!properties.IsObject()) return {};
    for (const auto& [key, value] : properties.GetObject()) {
        if (is_one_of(column_key(string_of(key)), keys) && !value.IsNull()) return scalar_text(value);
    }
    return {};
}

/// Today's GeoJSON is always in degrees, but QGIS and GDAL write other systems too, and name them.
void expect_degrees(const JsonValue& document) {
    const std::string name = scalar_text(member(member(member(document, "crs"), "properties"), "name"));
    for (const std::string_view in_degrees : {"CRS84", ":4326", ":4258", ":4269"}) {
        if (name.empty() || name.ends_with(in_degrees)) return;
    }
    throw Refusal{Code::invalid_value, fmt::format("its coordinates are in {}; save it in EPSG:4326", quote(name))};
}

ListedPlace place_at(const JsonValue& position, ListedPlace place) {
    try {
        if (!position.IsArray() || position.Size() < 2 || !position[0].IsNumber() || !position[1].IsNumber())
            throw Refusal{Code::invalid_value, "It has no [longitude, latitude]"};
        place.location = checked_coordinate(position[0].GetDouble(), position[1].GetDouble());
    } catch (const Refusal& refusal) {
        place.fault = refusal;
    }
    return place;
}

/// Null if there is none.
const JsonValue& item_at(const JsonValue& array, rapidjson::SizeType index) {
    static const JsonValue null;
    return array.IsArray() && index < array.Size() ? array[index] : null;
}

std::vector<ListedPlace> places_along(const JsonValue& line, const JsonValue& times) {
    std::vector<ListedPlace> points;
    for (rapidjson::SizeType i = 0; line.IsArray() && i < line.Size(); ++i)
        points.push_back(place_at(line[i], {.time = scalar_text(item_at(times, i))}));
    return points;
}

/// An area stands for the middle of its box.
ListedPlace place_amid(const JsonValue& ring, ListedPlace place) {
    const std::vector<ListedPlace> corners = places_along(ring, {});
    if (corners.empty()) return place_at({}, std::move(place));
    Box box;
    for (const ListedPlace& corner : corners) {
        box.extend(corner.location);
        if (corner.fault) place.fault = corner.fault;
    }
    place.location = box.centre();
    return place;
}

/// A district stands for its mainland, and not for an islet or for the sea between them.
const JsonValue& largest_outline(const JsonValue& polygons) {
    const auto size_of = [](const JsonValue& polygon) {
        PlanarLine ring;
        for (const ListedPlace& corner : places_along(item_at(polygon, 0), {}))
            ring.push_back({corner.location.lon(), corner.location.lat()});
        return std::abs(signed_area(ring));
    };
    if (!polygons.IsArray() || polygons.Empty()) return item_at(polygons, 0);
    return item_at(*std::ranges::max_element(polygons.Begin(), polygons.End(), {}, size_of), 0);
}

void add_feature(const JsonValue& feature, PlaceFile& file) {
    const JsonValue& geometry = type_of(feature) == "Feature" ? member(feature, "geometry") : feature;
    const JsonValue& coordinates = member(geometry, "coordinates");
    const JsonValue& properties = member(feature, "properties");
    const JsonValue& listed_times = member(member(properties, "coordinateProperties"), "times");
    const JsonValue& times = listed_times.IsNull() ? member(properties, "coordTimes") : listed_times;
    const std::string_view type = type_of(geometry);
    ListedPlace place{.label = property_of(feature, kLabelKeys),
                      .time = property_of(feature, kTimeKeys),
                      .track = property_of(feature, kTrackKeys)};
    place.id = property_of(feature, {"id"});
    if (place.label.empty()) place.label = scalar_text(member(feature, "id"));

    if (type == "LineString") {
        file.tracks.push_back({place.label, 1, places_along(coordinates, times)});
    } else if (type == "MultiLineString") {
        for (rapidjson::SizeType i = 0; i < items(coordinates, "A MultiLineString").Size(); ++i)
            file.tracks.push_back({place.label, i + 1U, places_along(coordinates[i], item_at(times, i))});
    } else if (type == "MultiPoint") {
        for (const JsonValue& position : items(coordinates, "A MultiPoint"))
            file.points.push_back(place_at(position, place));
    } else if (type == "Polygon" || type == "MultiPolygon") {
        file.points.push_back(
            place_amid(type == "Polygon" ? item_at(coordinates, 0) : largest_outline(coordinates), place));
    } else {
        file.points.push_back(place_at(coordinates, place));
    }
}

}  // namespace

PlaceFile parse_geojson_places(std::string_view text) {
    constexpr std::size_t kDeepest = 64;
    const rapidjson::Document document = parse_json(text, kDeepest, "it");
    const std::string_view type = type_of(document);
    if (type.empty()) throw Refusal{Code::invalid_value, "it has no type"};
    expect_degrees(document);
    PlaceFile file;
    if (is_one_of(type, {"FeatureCollection", "GeometryCollection"})) {
        const char* list = type == "FeatureCollection" ? "features" : "geometries";
        for (const JsonValue& feature : items(member(document, list), list)) add_feature(feature, file);
    } else {
        add_feature(document, file);
    }
    return file;
}

}  // namespace chemin
