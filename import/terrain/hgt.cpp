#include <fmt/core.h>
#include <zip.h>

#include <memory>

#include "import/terrain/height_raster.hpp"
#include "support/error.hpp"
#include "support/file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// The south-western corner, in degrees, from a name that starts like `N42E001`.
std::optional<Vector> corner_named(const std::filesystem::path& path) {
    const std::string name = lower_case(path.filename().string());
    if (name.size() < 7 || !is_one_of(name.substr(0, 1), {"n", "s"}) || !is_one_of(name.substr(3, 1), {"e", "w"}))
        return std::nullopt;
    const std::optional<unsigned> lat = parse_number<unsigned>(std::string_view{name}.substr(1, 2));
    const std::optional<unsigned> lon = parse_number<unsigned>(std::string_view{name}.substr(4, 3));
    if (!lat || !lon || *lat > 90 || *lon > 180) return std::nullopt;
    return Vector{name[3] == 'e' ? 1.0 * *lon : -1.0 * *lon, name[0] == 'n' ? 1.0 * *lat : -1.0 * *lat};
}

/// A tile by itself, or the first in an archive.
class TileFile {
public:
    explicit TileFile(const std::filesystem::path& path) : path_{path}, name_{path} {
        if (lower_case(path.extension().string()) != ".zip") return;
        archive_.reset(zip_open(path.c_str(), ZIP_RDONLY, nullptr));
        if (!archive_) refuse("this is not a whole zip archive");
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
        for (zip_uint64_t i = 0; i < count && zip_stat_index(archive_.get(), i, 0, &entry_) == 0; ++i) {
            name_ = entry_.name;
            if (lower_case(name_.extension().string()) == ".hgt" && corner_named(name_)) return;
        }
        refuse("the archive has no tile with a name such as N42E001.hgt");
    }

    const std::filesystem::path& name() const { return name_; }

    std::string bytes() const {
        constexpr zip_uint64_t kLargest = 500'000'000;
        if (!archive_) return read_text(path_);
        if (entry_.size > kLargest) refuse("its tile is larger than 500 MB");
        // Reading past the end makes libzip compare the checksum.
        std::string bytes(entry_.size + 1, '\0');
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(archive_.get(), entry_.index, 0),
                                                                      zip_fclose};
        if (!file || zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(entry_.size) ||
            zip_fread(file.get(), &bytes.back(), 1) != 0)
            refuse("the archive is damaged");
        bytes.pop_back();
        return bytes;
    }

    [[noreturn]] void refuse(std::string_view cause) const {
        throw Error{fmt::format("{}: {}", path_.string(), cause)};
    }

private:
    std::filesystem::path path_;
    std::filesystem::path name_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive_{nullptr, zip_discard};
    zip_stat_t entry_{};
};

}  // namespace

// A tile is a square of big-endian 16-bit numbers, from the north-west. Its outer cells lie on the whole degrees.
std::optional<HeightRaster> read_hgt(const std::filesystem::path& path, const Box& wanted) {
    constexpr std::int16_t kLowest = -12'000;  // A void is -32768.
    const TileFile file{path};
    const std::optional<Vector> corner = corner_named(file.name());
    if (!corner) file.refuse("the name of a tile must say where it lies, as N42E001.hgt does");
    if (!wanted.touches({Coordinate::degrees(corner->x, corner->y), Coordinate::degrees(corner->x + 1, corner->y + 1)}))
        return std::nullopt;

    const std::string bytes = file.bytes();
    const auto side = static_cast<std::size_t>(std::lrint(std::sqrt(static_cast<double>(bytes.size()) / 2)));
    if (side < 2 || 2 * side * side != bytes.size())
        file.refuse(fmt::format("{} bytes are no square of heights; SRTM's have 1201 or 3601 a side", bytes.size()));
    const auto per_degree = static_cast<double>(side - 1);
    HeightRaster raster{.width = side, .cell_metres = kMetresPerDegree / per_degree};
    raster.cells.reserve(side * side);
    for (std::size_t i = 0; i < bytes.size(); i += 2) {
        const auto metres = static_cast<std::int16_t>(static_cast<unsigned char>(bytes[i]) << 8 |
                                                      static_cast<unsigned char>(bytes[i + 1]));
        raster.cells.push_back(metres < kLowest ? NAN : static_cast<float>(metres));
    }
    raster.locate = [corner = *corner, per_degree](std::vector<Vector>& places) {
        for (Vector& place : places) place = Vector{place.x - corner.x, corner.y + 1 - place.y} * per_degree;
    };
    return raster;
}

}  // namespace chemin
