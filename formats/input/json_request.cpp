#include "formats/input/json_request.hpp"

#include <fmt/core.h>
#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include <utility>

#include "formats/input/coordinates.hpp"
#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

using Value = rapidjson::Value;

std::string_view string_of(const Value& value) { return {value.GetString(), value.GetStringLength()}; }

/// Null unless `value` is an object with that member.
const Value& member(const Value& value, const char* name) {
    static const Value null;
    return value.IsObject() && value.HasMember(name) ? value[name] : null;
}

Value::ConstArray items(const Value& value, std::string_view meaning) {
    if (!value.IsArray()) throw Refusal{Code::invalid_query, fmt::format("{} must be an array", meaning)};
    return value.GetArray();
}

std::vector<Coordinate> read_line(const Value& value, std::string_view meaning) {
    std::vector<Coordinate> line;
    for (const Value& pair : items(value, meaning)) {
        if (!pair.IsArray() || pair.Size() < 2 || !pair[0].IsNumber() || !pair[1].IsNumber()) {
            throw Refusal{Code::invalid_query,
                          fmt::format("Element {} of {} is not [longitude, latitude]", line.size(), meaning)};
        }
        line.push_back(checked_coordinate(pair[0].GetDouble(), pair[1].GetDouble()));
    }
    return line;
}

Polygon read_polygon(const Value& value) {
    Polygon rings;
    for (const Value& ring : items(value, "A polygon of avoid")) rings.push_back(read_line(ring, "a ring of avoid"));
    return rings;
}

/// Any GeoJSON that comes down to polygons, or an array of such.
void read_areas(const Value& value, std::vector<Polygon>& areas, int depth = 0) {
    constexpr int kDeepest = 6;
    const std::string_view type = member(value, "type").IsString() ? string_of(value["type"]) : "";
    if (depth > kDeepest) throw Refusal{Code::invalid_value, "avoid is nested too deeply"};
    if (value.IsArray()) {
        for (const Value& item : value.GetArray()) read_areas(item, areas, depth + 1);
    } else if (type == "Polygon") {
        areas.push_back(read_polygon(member(value, "coordinates")));
    } else if (type == "MultiPolygon") {
        for (const Value& polygon : items(member(value, "coordinates"), "A MultiPolygon"))
            areas.push_back(read_polygon(polygon));
    } else if (is_one_of(type, {"Feature", "FeatureCollection", "GeometryCollection"})) {
        const char* content = type == "Feature" ? "geometry" : type == "FeatureCollection" ? "features" : "geometries";
        read_areas(member(value, content), areas, depth + 1);
    } else {
        throw Refusal{Code::invalid_value, "avoid must be GeoJSON made of Polygons and MultiPolygons"};
    }
}

/// Runs before a document is built, whose destructor would recurse as deep as the JSON does.
void check_depth(std::string_view body, std::size_t deepest) {
    struct Gauge : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Gauge> {
        std::size_t room = 0;
        bool StartArray() { return room-- > 0; }
        bool StartObject() { return StartArray(); }
        bool EndArray(rapidjson::SizeType /*count*/) { return ++room > 0; }
        bool EndObject(rapidjson::SizeType count) { return EndArray(count); }
    } gauge{{}, deepest};
    rapidjson::MemoryStream stream{body.data(), body.size()};
    if (rapidjson::Reader{}.Parse<rapidjson::kParseIterativeFlag>(stream, gauge).Code() ==
        rapidjson::kParseErrorTermination) {
        throw Refusal{Code::too_big, fmt::format("The body is nested deeper than the limit of {}", deepest)};
    }
}

/// Spells a value as a URL would. `separators` joins the items of arrays, level by level.
std::string spell(std::string_view name, const Value& value, std::string_view separators) {
    if (value.IsString()) return std::string{string_of(value)};
    if (value.IsBool()) return value.GetBool() ? "true" : "false";
    if (value.IsNumber()) return fmt::format("{}", value.GetDouble());
    if (value.IsNull()) return {};
    if (!value.IsArray() || separators.empty())
        throw Refusal{Code::invalid_value, fmt::format("Option {} has the wrong type", quote(name))};
    std::string text;
    for (const Value& item : value.GetArray()) {
        if (&item != value.Begin()) text += separators.front();
        text += spell(name, item, separators.substr(1));
    }
    return text;
}

}  // namespace

void add_json_request(std::string_view body, std::size_t deepest, RequestText& request) {
    if (body.starts_with(kByteOrderMark)) body.remove_prefix(kByteOrderMark.size());
    check_depth(body, deepest);
    rapidjson::Document document;
    document.Parse<rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(body.data(), body.size());
    if (document.HasParseError()) {
        throw Refusal{Code::invalid_query,
                      fmt::format("The body is not JSON, at byte {}: {}", document.GetErrorOffset(),
                                  rapidjson::GetParseError_En(document.GetParseError()))};
    }
    if (!document.IsObject()) throw Refusal{Code::invalid_query, "The body must be a JSON object"};

    // Only the constant iterators of RapidJSON compare without ambiguity in C++20.
    for (const auto& [key, value] : std::as_const(document).GetObject()) {
        const std::string_view name = string_of(key);
        if (name == "coordinates") {
            if (!request.coordinates.empty()) throw Refusal{Code::invalid_query, "The coordinates are given twice"};
            request.coordinates = read_line(value, name);
        } else if (name == "avoid" && (value.IsObject() || value.IsArray())) {
            read_areas(value, request.avoid);
        } else if (!value.IsNull()) {
            request.add(std::string{name}, spell(name, value, separators_of(name)));
        }
    }
}

}  // namespace chemin
