#pragma once

#include <string>
#include <variant>
#include <vector>

#include "chemin/request.hpp"

namespace chemin {

/// One row of a result. Its properties are in the order of the columns, and may end early.
struct Feature {
    using Property = std::variant<std::monostate, std::string, std::int64_t, double>;
    using Line = std::vector<api::Place>;

    std::vector<Property> properties;
    std::variant<std::monostate, api::Place, Line, std::vector<api::Area>> geometry{};
};

/// Writes features as CSV or as a GeoJSON FeatureCollection, in the forms that GDAL, and so QGIS, reads by itself.
struct FeatureWriter {
    /// In CSV, the geometry follows the properties: `lon,lat` or, for lines and areas, `WKT`.
    enum class Format : std::uint8_t { csv_of_points, csv_with_wkt, geojson };

    Format format;
    std::vector<std::string> columns;
    std::ptrdiff_t columns_after_geometry = 0;  ///< In CSV.

    /// A file is its head, its features with a separator between two, and its tail.
    std::string head() const;
    std::string spell(const Feature& feature) const;
    std::string_view separator() const { return format == Format::geojson ? ",\n" : ""; }
    std::string_view tail() const { return format == Format::geojson ? "\n]}\n" : ""; }
};

}  // namespace chemin
