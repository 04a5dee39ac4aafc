#include <dlfcn.h>
#include <fmt/core.h>
#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <map>
#include <memory>

#include "import/terrain/height_raster.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

// GDAL brings a hundred libraries, and linking them would delay the start of every command. So it is loaded on first
// use.
#define GDAL_CALL(function) reinterpret_cast<decltype(&(function))>(gdal_function(#function))

namespace chemin {
namespace {

void* gdal_function(const char* name) {
    static void* const library = dlopen(CHEMIN_GDAL, RTLD_NOW);
    if (library == nullptr) throw Error{"reading a GeoTIFF needs GDAL, and " CHEMIN_GDAL " is not installed"};
    return dlsym(library, name);
}

/// While it lives, GDAL prints no messages of its own.
struct QuietGdal {
    QuietGdal() { GDAL_CALL(CPLPushErrorHandler)(GDAL_CALL(CPLQuietErrorHandler)); }
    ~QuietGdal() { pop(); }
    QuietGdal(const QuietGdal&) = delete;
    QuietGdal& operator=(const QuietGdal&) = delete;

    void (*pop)() = GDAL_CALL(CPLPopErrorHandler);
};

using GdalHandle = std::shared_ptr<void>;

/// Between degrees, and an image's columns and rows with whole numbers at the middles of cells. A place that the
/// projection does not reach becomes infinite or NaN.
struct Georeference {
    void to_cells(std::vector<Vector>& places) const {
        project(to_system, places);
        for (Vector& place : places) place = apply(system_to_cells, place) - Vector{0.5, 0.5};
    }

    void to_degrees(std::vector<Vector>& places) const {
        for (Vector& place : places) place = apply(cells_to_system, place + Vector{0.5, 0.5});
        project(from_system, places);
    }

    static Vector apply(const std::array<double, 6>& affine, Vector point) {
        return {affine[0] + affine[1] * point.x + affine[2] * point.y,
                affine[3] + affine[4] * point.x + affine[5] * point.y};
    }

    static void project(const GdalHandle& projection, std::vector<Vector>& places) {
        if (!projection) return;
        const QuietGdal quiet;
        const auto transform = GDAL_CALL(OCTTransform);
        for (Vector& place : places) {
            if (transform(projection.get(), 1, &place.x, &place.y, nullptr) == 0) place = {NAN, NAN};
        }
    }

    std::array<double, 6> cells_to_system{};
    std::array<double, 6> system_to_cells{};
    GdalHandle to_system;  ///< Both are null for an image that names no system, and is taken to be in degrees.
    GdalHandle from_system;
};

/// The least and the greatest corner of a box after `transform`. A projection bends the sides, so a grid of places
/// stands for the box. Nothing if none of them has an image.
std::optional<std::pair<Vector, Vector>> transformed_box(Vector low, Vector high, auto transform) {
    constexpr int kSteps = 16;
    std::vector<Vector> places;
    for (int row = 0; row <= kSteps; ++row) {
        for (int column = 0; column <= kSteps; ++column)
            places.push_back(
                {std::lerp(low.x, high.x, 1.0 * column / kSteps), std::lerp(low.y, high.y, 1.0 * row / kSteps)});
    }
    transform(places);
    std::erase_if(places, [](Vector place) { return !std::isfinite(place.x + place.y); });
    if (places.empty()) return std::nullopt;
    const auto [west, east] = std::ranges::minmax(places, {}, &Vector::x);
    const auto [south, north] = std::ranges::minmax(places, {}, &Vector::y);
    return {{{west.x, south.y}, {east.x, north.y}}};
}

class GeoTiff {
public:
    GeoTiff(std::string name, const std::string& path) : name_{std::move(name)} {
        constexpr std::array<const char*, 2> kOnlyGeoTiff{"GTiff", nullptr};
        GDAL_CALL(GDALRegister_GTiff)();
        void* const opened = GDAL_CALL(GDALOpenEx)(path.c_str(), GDAL_OF_RASTER, kOnlyGeoTiff.data(), nullptr, nullptr);
        if (opened == nullptr) refuse("this is neither a GeoTIFF nor an SRTM tile");
        image_.reset(opened, GDAL_CALL(GDALClose));
        band_ = GDAL_CALL(GDALGetRasterBand)(opened, 1);
        size_ = {1.0 * GDAL_CALL(GDALGetRasterXSize)(opened), 1.0 * GDAL_CALL(GDALGetRasterYSize)(opened)};
        if (GDAL_CALL(GDALGetRasterColorInterpretation)(band_) > GCI_GrayIndex)
            refuse("this is a picture in colours, and not of heights");
        read_georeference();
    }

    std::optional<HeightRaster> read_round(const Box& wanted) const {
        constexpr double kMostCells = 1e9;
        constexpr double kMarginCells = 50;
        const std::optional<Box> bounds = bounds_within(wanted);
        const auto box =
            bounds ? transformed_box({bounds->min.lon(), bounds->min.lat()}, {bounds->max.lon(), bounds->max.lat()},
                                     std::bind_front(&Georeference::to_cells, &place_))
                   : std::nullopt;
        if (!box) return std::nullopt;
        const auto within_image = [&](Vector cell, double margin) {
            return Vector{std::clamp(std::round(cell.x + margin), 0.0, size_.x),
                          std::clamp(std::round(cell.y + margin), 0.0, size_.y)};
        };
        const Vector corner = within_image(box->first, -kMarginCells);
        const Vector size = within_image(box->second, kMarginCells) - corner;
        if (size.x * size.y == 0) return std::nullopt;
        if (size.x * size.y > kMostCells)
            refuse("the part under the map has over a billion cells; make it coarser with 'gdalwarp -tr'");
        const auto locate = [place = place_, corner](std::vector<Vector>& places) {
            place.to_cells(places);
            for (Vector& each : places) each = each - corner;
        };
        return HeightRaster{static_cast<std::size_t>(size.x), read_metres(corner, size),
                            cell_metres_at(corner + size * 0.5), *bounds, locate};
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const { throw Error{fmt::format("{}: {}", name_, cause)}; }

    void read_georeference() {
        if (GDAL_CALL(GDALGetGeoTransform)(image_.get(), place_.cells_to_system.data()) != CE_None ||
            GDAL_CALL(GDALInvGeoTransform)(place_.cells_to_system.data(), place_.system_to_cells.data()) == 0)
            refuse("this TIFF does not say where it lies");
        void* const system = GDAL_CALL(GDALGetSpatialRef)(image_.get());
        if (system == nullptr) {
            const Vector corner = Georeference::apply(place_.cells_to_system, {});
            if (std::abs(corner.x) > 181 || std::abs(corner.y) > 91)
                refuse("it does not name its projection; add that with 'gdal_edit.py -a_srs'");
            return;
        }
        const GdalHandle degrees{GDAL_CALL(OSRNewSpatialReference)(SRS_WKT_WGS84_LAT_LONG), GDAL_CALL(OSRRelease)};
        GDAL_CALL(OSRSetAxisMappingStrategy)(degrees.get(), OAMS_TRADITIONAL_GIS_ORDER);
        const auto projection = [&](void* from, void* to) {
            void* const made = GDAL_CALL(OCTNewCoordinateTransformation)(from, to);
            if (made == nullptr) refuse("its projection is unknown; convert it with 'gdalwarp -t_srs EPSG:4326'");
            return GdalHandle{made, GDAL_CALL(OCTDestroyCoordinateTransformation)};
        };
        place_.to_system = projection(degrees.get(), system);
        place_.from_system = projection(system, degrees.get());
    }

    /// The part of `wanted` that the image may cover.
    std::optional<Box> bounds_within(const Box& wanted) const {
        const auto box = transformed_box({-1, -1}, size_, std::bind_front(&Georeference::to_degrees, &place_));
        if (!box) return std::nullopt;
        // The margin is for the sides that bend, and for an image across the antimeridian.
        const Vector margin = (box->second - box->first) * 0.1;
        const Vector low{std::max(box->first.x - margin.x, wanted.min.lon()),
                         std::max(box->first.y - margin.y, wanted.min.lat())};
        const Vector high{std::min(box->second.x + margin.x, wanted.max.lon()),
                          std::min(box->second.y + margin.y, wanted.max.lat())};
        if (low.x > high.x || low.y > high.y) return std::nullopt;
        return Box{Coordinate::degrees(low.x, low.y), Coordinate::degrees(high.x, high.y)};
    }

    double cell_metres_at(Vector cell) const {
        std::vector<Vector> ends{cell, cell + Vector{0, 1}};
        place_.to_degrees(ends);
        return metres_between(Coordinate::degrees(ends[0].x, ends[0].y), Coordinate::degrees(ends[1].x, ends[1].y));
    }

    /// GDAL gives the band's own unit, or else that of the vertical system.
    double metres_per_unit() const {
        static const std::map<std::string_view, double> known{
            {"", 1},     {"m", 1},           {"metre", 1}, {"meter", 1},         {"metres", 1}, {"meters", 1},
            {"dm", 0.1}, {"decimetre", 0.1}, {"cm", 0.01}, {"centimetre", 0.01}, {"mm", 0.001}, {"millimetre", 0.001}};
        const std::string unit = lower_case(trim(GDAL_CALL(GDALGetRasterUnitType)(band_)));
        if (const auto found = known.find(unit); found != known.end()) return found->second;
        // The feet of surveyors differ from the usual one by millionths.
        for (const std::string_view foot : {"foot", "feet", "ft"}) {
            if (unit.find(foot) != std::string::npos) return 0.3048;
        }
        refuse(fmt::format("its values are in {}, and not in metres or feet", quote(unit)));
    }

    std::vector<float> read_metres(Vector corner, Vector size) const {
        constexpr double kBeyondEarth = 9000;
        const auto width = static_cast<int>(size.x);
        const auto height = static_cast<int>(size.y);
        const auto read = [&](GDALRasterBandH band, void* cells, GDALDataType type) {
            if (GDAL_CALL(GDALRasterIO)(band, GF_Read, static_cast<int>(corner.x), static_cast<int>(corner.y), width,
                                        height, cells, width, height, type, 0, 0) != CE_None)
                refuse("the image is cut short or damaged");
        };
        std::vector<float> cells(static_cast<std::size_t>(size.x * size.y));
        std::vector<std::uint8_t> is_known(cells.size());
        read(band_, cells.data(), GDT_Float32);
        read(GDAL_CALL(GDALGetMaskBand)(band_), is_known.data(), GDT_Byte);
        const double scale = GDAL_CALL(GDALGetRasterScale)(band_, nullptr);
        const double offset = GDAL_CALL(GDALGetRasterOffset)(band_, nullptr);
        const double unit = metres_per_unit();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const double metres = (cells[i] * scale + offset) * unit;
            cells[i] = is_known[i] != 0 && std::abs(metres) < kBeyondEarth ? static_cast<float>(metres) : NAN;
        }
        return cells;
    }

    QuietGdal quiet_;
    std::string name_;
    GdalHandle image_;
    GDALRasterBandH band_ = nullptr;
    Vector size_;
    Georeference place_;
};

}  // namespace

std::optional<HeightRaster> read_geotiff(const std::string& name, const std::string& path, const Box& wanted) {
    return GeoTiff{name, path}.read_round(wanted);
}

}  // namespace chemin
