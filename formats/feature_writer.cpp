#include "formats/feature_writer.hpp"

#include <fmt/format.h>

#include "formats/json/geojson.hpp"
#include "graph/algorithms/antimeridian.hpp"
#include "support/csv.hpp"

namespace chemin {
namespace {

/// Well-known text, of the Open Geospatial Consortium's simple features.
struct WktSpeller {
    std::string operator()(std::monostate /*nothing*/) const { return {}; }
    std::string operator()(api::Place point) const { return fmt::format("POINT ({})", part(point)); }
    std::string operator()(const Feature::Line& line) const {
        const std::vector<Feature::Line> pieces = cut_at_antimeridian(line);
        return pieces.size() == 1 ? "LINESTRING " + part(line) : "MULTILINESTRING " + part(pieces);
    }
    std::string operator()(const std::vector<api::Area>& areas) const {
        return "MULTIPOLYGON " + (areas.empty() ? "EMPTY" : part(areas));
    }

    static std::string part(api::Place point) {
        return fmt::format("{} {}", Coordinate::of(point).lon(), Coordinate::of(point).lat());
    }
    static std::string part(const api::Area& area) {
        std::vector<Feature::Line> rings{area.outline};
        rings.insert(rings.end(), area.holes.begin(), area.holes.end());
        return part(rings);
    }
    template <class T>
    static std::string part(const std::vector<T>& parts) {
        std::string text = "(";
        for (const T& one : parts) text.append(text.size() > 1 ? "," : "").append(part(one));
        return text + ')';
    }
};

struct CellSpeller {
    std::string operator()(std::monostate /*nothing*/) const { return {}; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(std::int64_t number) const { return fmt::to_string(number); }
    std::string operator()(double number) const { return decimal_cell(number); }
};

struct JsonSpeller {
    Json& json;

    void operator()(std::monostate /*nothing*/) const { json.value(nullptr); }
    void operator()(const std::string& text) const { json.value(text); }
    void operator()(std::int64_t number) const { json.value(number); }
    void operator()(double number) const { json.value(Rounded<4>{number}); }
    void operator()(const auto& geometry) const { write_geometry(json, geometry); }
};

}  // namespace

std::string FeatureWriter::head() const {
    if (format == Format::geojson)
        return R"({"type":"FeatureCollection","attribution":"© OpenStreetMap contributors","features":[)"
               "\n";
    std::vector<std::string_view> names{columns.begin(), columns.end()};
    names.emplace(names.end() - columns_after_geometry, format == Format::csv_of_points ? "lon,lat" : "WKT");
    return fmt::format("{}\n", fmt::join(names, ","));
}

std::string FeatureWriter::spell(const Feature& feature) const {
    std::vector<Feature::Property> properties = feature.properties;
    properties.resize(columns.size());
    if (format == Format::geojson) {
        Buffer body;
        Json json{body};
        write_feature(
            json,
            [&] {
                for (std::size_t i = 0; i < columns.size(); ++i)
                    std::visit(JsonSpeller{json.key(columns[i])}, properties[i]);
            },
            [&] { std::visit(JsonSpeller{json}, feature.geometry); });
        return std::string{text_of(body)};
    }
    std::vector<std::string> cells;
    cells.reserve(columns.size() + 2);
    for (const Feature::Property& property : properties) cells.push_back(std::visit(CellSpeller{}, property));
    if (format == Format::csv_with_wkt) {
        cells.push_back(std::visit(WktSpeller{}, feature.geometry));
    } else if (const auto* point = std::get_if<api::Place>(&feature.geometry)) {
        cells.insert(cells.end(), {fmt::to_string(point->lon), fmt::to_string(point->lat)});
    } else {
        cells.resize(columns.size() + 2);
    }
    const auto geometry = cells.begin() + std::ssize(columns);
    std::rotate(geometry - columns_after_geometry, geometry, cells.end());
    std::string row;
    write_csv_row(row, cells);
    return row;
}

}  // namespace chemin
