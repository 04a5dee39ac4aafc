#include "store/destinations.hpp"

#include <fmt/format.h>

#include "store/section_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct FormatName {
    FileFormat format;
    std::string_view name;
    std::string_view extensions;
};

constexpr auto kFormatNames = std::to_array<FormatName>({
    {FileFormat::map, "a map", ".chemin"},
    {FileFormat::csv, "CSV", ".csv"},
    {FileFormat::geojson, "GeoJSON", ".geojson .json"},
    {FileFormat::json, "JSON", ".json .jsonl .ndjson"},
    {FileFormat::gpx, "GPX", ".gpx .xml"},
    {FileFormat::svg, "SVG", ".svg .xml"},
    {FileFormat::osm, "OpenStreetMap XML", ".osm .xml"},
    {FileFormat::html, "HTML", ".html .htm"},
    {FileFormat::sol, "a solution of VRPLIB", ".sol"},
});

/// Formats that Chemin never writes. A name with any other ending, such as `.out` or `.new`, promises nothing.
constexpr std::string_view kForeignExtensions =
    ".7z .arrow .bmp .bz2 .co .db .dbf .doc .docx .dxf .eps .feather .fgb .fit .gif .gml .gpkg .gr .gz .h5 .hgt "
    ".jpeg .jpg .kml .kmz .mbtiles .mvt .nc .npy .npz .o5m .ods .odt .opl .parquet .pbf .pdf .pkl .pmtiles .png "
    ".pptx .ps .rar .rtf .scen .shp .sqlite .tar .tcx .tgz .tif .tiff .tntp .toml .topojson .tsv .webp .xls .xlsm "
    ".xlsx "
    ".xz .yaml .yml .zip .zst";

bool lists_extension(std::string_view extensions, std::string_view extension) {
    return std::ranges::count(split(extensions, ' '), extension) > 0;
}

void check_name(const Destination& destination) {
    const std::string extension = lower_case(destination.path.extension().string());
    bool is_foreign = lists_extension(kForeignExtensions, extension);
    std::vector<std::string_view> offered;
    for (const auto& [format, name, extensions] : kFormatNames) {
        const bool is_named = lists_extension(extensions, extension);
        if (is_named && destination.formats.has(format)) return;
        if (destination.formats.has(format)) offered.push_back(name);
        is_foreign |= is_named;
    }
    if (!is_foreign) return;
    throw Error{fmt::format("{}: the result is {}, not a {} file", destination.path.string(),
                            fmt::join(offered, " or "), extension)};
}

bool is_a_file(const std::filesystem::path& path) { return !path.empty() && path != "-"; }

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code missing;
    const auto place = [&](const std::filesystem::path& path) {
        return weakly_canonical(absolute(behind_links(path)), missing);
    };
    return equivalent(a, b, missing) || (!place(a).empty() && place(a) == place(b));
}

}  // namespace

void check_destinations(std::span<const Destination> destinations, std::span<const std::filesystem::path> inputs) {
    for (const Destination& destination : destinations) {
        const std::filesystem::path& path = destination.path;
        if (!is_a_file(path)) continue;
        const auto refuse_over = [&](std::string_view what) {
            throw Error{fmt::format("{}: the result would overwrite {}", path.string(), what)};
        };
        for (const std::filesystem::path& input : inputs) {
            if (!input.empty() && is_same_file(input == "-" ? "/dev/stdin" : input, path)) refuse_over("its own input");
        }
        for (const Destination& earlier : std::span{destinations.data(), &destination}) {
            if (is_a_file(earlier.path) && is_same_file(earlier.path, path)) refuse_over("another of this command");
        }
        if (!destination.formats.has(FileFormat::map) && is_regular_file(path) && SectionFile::recognises(path))
            refuse_over("a map");
        check_name(destination);
    }
}

}  // namespace chemin
