#include "formats/input/json_request.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/option_types.hpp"
#include "formats/input/coordinates.hpp"
#include "support/csv.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::vector<Coordinate> read_line(const JsonValue& value, std::string_view meaning) {
    std::vector<Coordinate> line;
    for (const JsonValue& pair : items(value, meaning)) {
        if (!pair.IsArray() || pair.Size() < 2 || !pair[0].IsNumber() || !pair[1].IsNumber()) {
            throw Refusal{Code::invalid_query,
                          fmt::format("Element {} of {} is not [longitude, latitude]", line.size(), meaning)};
        }
        line.push_back(checked_coordinate(pair[0].GetDouble(), pair[1].GetDouble()));
    }
    return line;
}

Polygon read_polygon(const JsonValue& value, std::string_view option) {
    Polygon rings;
    for (const JsonValue& ring : items(value, fmt::format("A polygon of {}", option)))
        rings.push_back(read_line(ring, fmt::format("a ring of {}", option)));
    return rings;
}

/// Any GeoJSON that comes down to polygons, or an array of such.
void read_polygons(const JsonValue& value, std::string_view option, std::vector<Polygon>& polygons, int depth = 0) {
    constexpr int kDeepest = 6;
    const std::string_view type = type_of(value);
    if (depth > kDeepest) throw Refusal{Code::invalid_value, fmt::format("{} is nested too deeply", option)};
    if (value.IsArray()) {
        for (const JsonValue& item : value.GetArray()) read_polygons(item, option, polygons, depth + 1);
    } else if (type == "Polygon") {
        polygons.push_back(read_polygon(member(value, "coordinates"), option));
    } else if (type == "MultiPolygon") {
        for (const JsonValue& polygon : items(member(value, "coordinates"), "A MultiPolygon"))
            polygons.push_back(read_polygon(polygon, option));
    } else if (is_one_of(type, {"Feature", "FeatureCollection", "GeometryCollection"})) {
        const char* content = type == "Feature" ? "geometry" : type == "FeatureCollection" ? "features" : "geometries";
        read_polygons(member(value, content), option, polygons, depth + 1);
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
                                                   Factor::kLeast, Factor::kMost)};
}

void read_areas(const JsonValue& value, std::vector<FactorArea>& areas) {
    const auto add = [&](const JsonValue& area) {
        const double factor = read_area_factor(area);
        std::vector<Polygon> polygons;
        read_polygons(member(area, "geometry"), "areas", polygons);
        if (!polygons.empty()) areas.push_back({std::move(polygons), factor});
    };
    const JsonValue& list = type_of(value) == "FeatureCollection" ? member(value, "features") : value;
    if (!list.IsArray()) return add(list);
    for (const JsonValue& area : list.GetArray()) add(area);
}

/// Spells a value as a URL would. `separators` joins the items of arrays, level by level.
std::string spell(std::string_view name, const JsonValue& value, std::string_view separators) {
    if (value.IsString()) return std::string{string_of(value)};
    if (value.IsBool()) return value.GetBool() ? "true" : "false";
    if (value.IsNumber()) return fmt::format("{}", value.GetDouble());
    if (value.IsNull()) return {};
    if (!value.IsArray() || separators.empty())
        throw Refusal{Code::invalid_value, fmt::format("Option {} has the wrong type", quote(name))};
    std::string text;
    for (const JsonValue& item : value.GetArray()) {
        if (&item != value.Begin()) text += separators.front();
        text += spell(name, item, separators.substr(1));
    }
    return text;
}

/// Spells an object as `name:value,name:value`.
std::string spell_members(std::string_view name, const JsonValue& object) {
    std::string text;
    for (const auto& [key, value] : object.GetObject())
        text += fmt::format("{}:{},", string_of(key), spell(name, value, ""));
    return text;
}

void expect_json_format(std::string_view format) {
    constexpr std::array<std::string_view, 2> kFormats{"json", "flatbuffers"};
    if (!format.empty() && option::Choice{kFormats}.find("format", format) > 0)
        throw Refusal{Code::not_implemented, "The flatbuffers format is not supported; use json"};
}

}  // namespace

void add_json_areas(std::string_view json, std::vector<FactorArea>& areas) {
    constexpr std::size_t kDeepest = 32;
    read_areas(parse_json(json, kDeepest, "The value of areas"), areas);
}

void add_json_option(std::string_view name, const JsonValue& value, RequestText& request) {
    if (name == "avoid" && (value.IsObject() || value.IsArray())) {
        read_polygons(value, name, request.avoid);
    } else if (name == "areas" && (value.IsObject() || value.IsArray())) {
        read_areas(value, request.areas);
    } else if (name == "stops" && value.IsArray()) {
        for (const JsonValue& id : value.GetArray()) request.stops.push_back(spell(name, id, ""));
    } else if (name == "factors" && value.IsObject()) {
        request.add(std::string{name}, spell_members(name, value));
    } else if (!value.IsNull() && !(value.IsArray() && value.Empty())) {
        request.add(std::string{name}, spell(name, value, separators_of(name)));
    }
}

void add_json_request(std::string_view body, std::size_t deepest, RequestText& request) {
    const rapidjson::Document document = parse_json(body, deepest, "The body");
    if (!document.IsObject()) throw Refusal{Code::invalid_query, "The body must be a JSON object"};

    // Only the constant iterators of RapidJSON compare without ambiguity in C++20.
    for (const auto& [key, value] : document.GetObject()) {
        const std::string_view name = string_of(key);
        if (name == "coordinates") {
            if (!request.coordinates.empty()) throw Refusal{Code::invalid_query, "The coordinates are given twice"};
            request.coordinates = value.IsString() ? parse_coordinates(string_of(value)) : read_line(value, name);
        } else if (name == "format") {
            expect_json_format(spell(name, value, ""));
        } else {
            add_json_option(name, value, request);
        }
    }
}

}  // namespace chemin
