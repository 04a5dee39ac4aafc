#include "formats/input/geojson_areas.hpp"

#include <fmt/core.h>

#include "engine/options/types.hpp"
#include "graph/geo.hpp"
#include "support/numbers.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

api::Area read_polygon(const JsonValue& value, std::string_view option) {
    api::Area area;
    for (const JsonValue& ring : items(value, fmt::format("A polygon of {}", option)))
        (&ring == value.Begin() ? area.outline : area.holes.emplace_back()) =
            read_line(ring, fmt::format("a ring of {}", option));
    return area;
}

void add_polygons(const JsonValue& value, std::string_view option, std::vector<api::Area>& polygons, int depth = 0) {
    constexpr int kDeepest = 6;
    const std::string_view type = type_of(value);
    if (depth > kDeepest) throw Refusal{Code::invalid_value, fmt::format("{} is nested too deeply", option)};
    if (value.IsArray()) {
        for (const JsonValue& item : value.GetArray()) add_polygons(item, option, polygons, depth + 1);
    } else if (type == "Polygon") {
        polygons.push_back(read_polygon(member(value, "coordinates"), option));
    } else if (type == "MultiPolygon") {
        for (const JsonValue& polygon : items(member(value, "coordinates"), "A MultiPolygon"))
            polygons.push_back(read_polygon(polygon, option));
    } else if (is_one_of(type, {"Feature", "FeatureCollection", "GeometryCollection"})) {
        const char* content = type == "Feature" ? "geometry" : type == "FeatureCollection" ? "features" : "geometries";
        add_polygons(member(value, content), option, polygons, depth + 1);
    } else {
        throw Refusal{Code::invalid_value,
                      fmt::format("{} must be GeoJSON made of Polygons and MultiPolygons", option)};
    }
}

/// A GIS may save the name in any letter case, and the number as text.
double read_area_factor(const JsonValue& area) {
    for (const JsonValue* holder : {&area, &member(area, "properties")}) {
        if (!holder->IsObject()) continue;
        for (const auto& [key, value] : holder->GetObject()) {
            if (lower_case(trim(string_of(key))) != "factor" || value.IsNull()) continue;
            if (value.IsNumber()) return value.GetDouble();
            const std::string text{value.IsString() ? string_of(value) : ""};
            if (const std::optional<double> number = parse_decimal_cell(text)) return *number;
            option::Factors::kValue.refuse("A factor of areas", text);
        }
    }
    throw Refusal{Code::invalid_value, fmt::format("Each element of areas needs a geometry and a factor from {} to {}",
                                                   option::Factors::kValue.least, option::Factors::kValue.most)};
}

}  // namespace

std::vector<api::Place> read_line(const JsonValue& value, std::string_view meaning) {
    std::vector<api::Place> line;
    for (const JsonValue& pair : items(value, meaning)) {
        if (!pair.IsArray() || pair.Size() < 2 || !pair[0].IsNumber() || !pair[1].IsNumber()) {
            throw Refusal{Code::invalid_query,
                          fmt::format("Element {} of {} is not [longitude, latitude]", line.size(), meaning)};
        }
        line.push_back(checked_coordinate(pair[0].GetDouble(), pair[1].GetDouble()).place());
    }
    return line;
}

std::vector<api::Area> read_polygons(const JsonValue& value, std::string_view meaning) {
    std::vector<api::Area> polygons;
    add_polygons(value, meaning, polygons);
    return polygons;
}

void read_areas(const JsonValue& value, std::vector<api::AreaFactor>& areas) {
    const auto add = [&](const JsonValue& area) {
        const double factor = read_area_factor(area);
        const std::vector<api::Area> parts = read_polygons(member(area, "geometry"), "areas");
        if (!parts.empty()) areas.push_back({parts.front(), factor, {parts.begin() + 1, parts.end()}});
    };
    const JsonValue& list = type_of(value) == "FeatureCollection" ? member(value, "features") : value;
    if (!list.IsArray()) return add(list);
    for (const JsonValue& area : list.GetArray()) add(area);
}

}  // namespace chemin
