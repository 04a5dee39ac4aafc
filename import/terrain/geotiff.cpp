#include <fmt/core.h>
#include <geotiff/geo_normalize.h>
#include <geotiff/geovalues.h>
#include <geotiff/xtiffio.h>

#include <cstring>
#include <memory>

#include "import/terrain/height_raster.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

void keep_quiet(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

/// Where an image lies on the Earth.
class Georeference {
public:
    /// False if the file does not say.
    bool read(TIFF* image) {
        const std::unique_ptr<GTIF, decltype(&GTIFFree)> keys{GTIFNewEx(image, keep_quiet, nullptr), GTIFFree};
        std::array<Vector, 3> points{{{0, 0}, {1, 0}, {0, 1}}};
        if (!keys || !std::ranges::all_of(
                         points, [&](Vector& point) { return GTIFImageToPCS(keys.get(), &point.x, &point.y) != 0; }))
            return false;
        along_row_ = points[1] - points[0];
        along_column_ = points[2] - points[0];
        unsigned short kind = RasterPixelIsArea;
        GTIFKeyGetSHORT(keys.get(), GTRasterTypeGeoKey, &kind, 0, 1);
        origin_ = points[0] + (along_row_ + along_column_) * (kind == RasterPixelIsArea ? 0.5 : 0);
        unsigned short model = ModelTypeGeographic;
        GTIFKeyGetSHORT(keys.get(), GTModelTypeGeoKey, &model, 0, 1);
        is_projected_ = model == ModelTypeProjected;
        unsigned short unit = Linear_Meter;
        GTIFKeyGetSHORT(keys.get(), VerticalUnitsGeoKey, &unit, 0, 1);
        metres_per_height = unit == Linear_Foot || unit == Linear_Foot_US_Survey ? 0.3048 : 1;
        if (is_projected_ && GTIFGetDefn(keys.get(), &projection_) == 0) return false;
        return std::isnormal(cross(along_row_, along_column_));
    }

    double cell_metres() const {
        return std::hypot(along_column_.x, along_column_.y) *
               (is_projected_ ? projection_.UOMLengthInMeters : kMetresPerDegree);
    }

    /// From degrees to columns and rows. False if the projection is unknown.
    bool locate(std::vector<Vector>& places) {
        if (is_projected_) {
            std::vector<double> xs;
            std::vector<double> ys;
            std::ranges::transform(places, std::back_inserter(xs), &Vector::x);
            std::ranges::transform(places, std::back_inserter(ys), &Vector::y);
            if (GTIFProj4FromLatLong(&projection_, static_cast<int>(places.size()), xs.data(), ys.data()) == 0)
                return false;
            for (std::size_t i = 0; i < places.size(); ++i) places[i] = {xs[i], ys[i]};
        }
        for (Vector& place : places)
            place = Vector{cross(place - origin_, along_column_), cross(along_row_, place - origin_)} *
                    (1 / cross(along_row_, along_column_));
        return true;
    }

    double metres_per_height = 1;

private:
    Vector origin_;  ///< The middle of the first cell.
    Vector along_row_;
    Vector along_column_;
    bool is_projected_ = false;
    GTIFDefn projection_{};
};

class GeoTiff {
public:
    explicit GeoTiff(const std::filesystem::path& path) : path_{path} {
        // The library would print its own messages.
        TIFFSetWarningHandler(nullptr);
        TIFFSetErrorHandler(nullptr);
        image_.reset(XTIFFOpen(path.c_str(), "r"));
        if (!image_) refuse("this is neither a GeoTIFF nor an SRTM tile");
        if (!place_.read(image_.get())) refuse("this TIFF does not say where it lies");
        if (field<std::uint16_t>(TIFFTAG_PHOTOMETRIC) > PHOTOMETRIC_MINISBLACK)
            refuse("this is a picture in colours, and not of heights");
    }

    std::optional<HeightRaster> read_round(const Box& wanted) {
        constexpr std::size_t kMostCells = 1'000'000'000;
        if (!choose_window(wanted)) return std::nullopt;
        if (width_ * height_ > kMostCells)
            refuse("the part under the map has over a billion cells; make it coarser with 'gdalwarp -tr'");
        HeightRaster raster{
            .width = width_, .cells = std::vector<float>(width_ * height_, NAN), .cell_metres = place_.cell_metres()};
        read_blocks(raster.cells);
        raster.locate = [place = place_, corner = Vector{static_cast<double>(left_), static_cast<double>(top_)}](
                            std::vector<Vector>& places) mutable {
            place.locate(places);
            for (Vector& each : places) each = each - corner;
        };
        return raster;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const {
        throw Error{fmt::format("{}: {}", path_.string(), cause)};
    }

    template <class T>
    T field(ttag_t tag) const {
        T value{};
        TIFFGetFieldDefaulted(image_.get(), tag, &value);
        return value;
    }

    /// A projection bends the sides of the box, so a grid of places stands for it.
    bool choose_window(const Box& wanted) {
        constexpr int kSteps = 16;
        constexpr double kMargin = 50;
        std::vector<Vector> places;
        for (int row = 0; row <= kSteps; ++row) {
            for (int column = 0; column <= kSteps; ++column)
                places.push_back({std::lerp(wanted.min.lon(), wanted.max.lon(), 1.0 * column / kSteps),
                                  std::lerp(wanted.min.lat(), wanted.max.lat(), 1.0 * row / kSteps)});
        }
        if (!place_.locate(places)) refuse("its projection is unknown; convert it with 'gdalwarp -t_srs EPSG:4326'");
        std::erase_if(places, [](Vector place) { return !std::isfinite(place.x + place.y); });
        if (places.empty()) return false;
        const auto range_of = [&](auto axis, ttag_t size) {
            const auto [low, high] = std::ranges::minmax(places, {}, axis);
            const auto within = [&](double value) {
                return static_cast<std::size_t>(std::clamp<double>(value, 0, field<std::uint32_t>(size)));
            };
            return std::pair{within(low.*axis - kMargin), within(high.*axis + kMargin) - within(low.*axis - kMargin)};
        };
        std::tie(left_, width_) = range_of(&Vector::x, TIFFTAG_IMAGEWIDTH);
        std::tie(top_, height_) = range_of(&Vector::y, TIFFTAG_IMAGELENGTH);
        return width_ > 0 && height_ > 0;
    }

    using SampleReader = double (*)(const std::byte*);

    template <class T>
    static double read_sample(const std::byte* bytes) {
        T value;
        std::memcpy(&value, bytes, sizeof value);
        return value;
    }

    SampleReader sample_reader() const {
        const auto bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        if (format == SAMPLEFORMAT_IEEEFP && bits >= 32) return bits == 32 ? read_sample<float> : read_sample<double>;
        if (format == SAMPLEFORMAT_INT && (bits == 16 || bits == 32))
            return bits == 16 ? read_sample<std::int16_t> : read_sample<std::int32_t>;
        if (format == SAMPLEFORMAT_UINT && (bits == 16 || bits == 32))
            return bits == 16 ? read_sample<std::uint16_t> : read_sample<std::uint32_t>;
        refuse("heights must be whole numbers of 16 or 32 bits, or floating-point numbers of 32 or 64");
    }

    /// The value that GDAL's tag marks as a void.
    std::optional<double> void_value() const {
        std::uint32_t size = 0;
        const char* text = nullptr;
        const TIFFField* tag = TIFFFindField(image_.get(), TIFFTAG_GDAL_NODATA, TIFF_ANY);
        if (tag == nullptr) return std::nullopt;
        TIFFFieldPassCount(tag) != 0 ? TIFFGetField(image_.get(), TIFFTAG_GDAL_NODATA, &size, &text)
                                     : TIFFGetField(image_.get(), TIFFTAG_GDAL_NODATA, &text);
        return text == nullptr ? std::nullopt : parse_number<double>(trim(text));
    }

    /// An image is stored in tiles, or in strips of its whole width.
    void read_blocks(std::vector<float>& cells) const {
        constexpr double kBeyondEarth = 9000;
        constexpr tmsize_t kLargestBlock = tmsize_t{1} << 31;
        TIFF* image = image_.get();
        const bool is_tiled = TIFFIsTiled(image) != 0;
        const std::size_t block_width = field<std::uint32_t>(is_tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH);
        const std::size_t block_height = field<std::uint32_t>(is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
        const bool is_interleaved = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE;
        const std::size_t stride = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) / 8UL *
                                   (is_interleaved ? field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) : 1);
        const SampleReader read = sample_reader();
        const std::optional<double> no_data = void_value();
        const tmsize_t block_bytes = is_tiled ? TIFFTileSize(image) : TIFFStripSize(image);
        if (block_bytes <= 0 || block_bytes > kLargestBlock || block_width == 0 || block_height == 0)
            refuse("the image is damaged");
        std::vector<std::byte> block(static_cast<std::size_t>(block_bytes));
        for (std::size_t top = top_ - top_ % block_height; top < top_ + height_; top += block_height) {
            for (std::size_t left = left_ - left_ % block_width; left < left_ + width_; left += block_width) {
                const auto [x, y] = std::pair{static_cast<std::uint32_t>(left), static_cast<std::uint32_t>(top)};
                const tmsize_t size =
                    is_tiled ? TIFFReadTile(image, block.data(), x, y, 0, 0)
                             : TIFFReadEncodedStrip(image, TIFFComputeStrip(image, y, 0), block.data(), block_bytes);
                const std::size_t bottom = std::min(top + block_height, top_ + height_);
                if (size < static_cast<tmsize_t>((bottom - top) * block_width * stride))
                    refuse("the image is cut short or damaged");
                for (std::size_t row = std::max(top, top_); row < bottom; ++row) {
                    for (std::size_t column = std::max(left, left_);
                         column < std::min(left + block_width, left_ + width_); ++column) {
                        const double value = read(&block[((row - top) * block_width + column - left) * stride]);
                        const double metres = value * place_.metres_per_height;
                        if (value != no_data && std::abs(metres) < kBeyondEarth)
                            cells[(row - top_) * width_ + column - left_] = static_cast<float>(metres);
                    }
                }
            }
        }
    }

    std::filesystem::path path_;
    std::unique_ptr<TIFF, decltype(&XTIFFClose)> image_{nullptr, XTIFFClose};
    Georeference place_;
    std::size_t left_ = 0;
    std::size_t top_ = 0;
    std::size_t width_ = 0;
    std::size_t height_ = 0;
};

}  // namespace

std::optional<HeightRaster> read_geotiff(const std::filesystem::path& path, const Box& wanted) {
    return GeoTiff{path}.read_round(wanted);
}

}  // namespace chemin
