#include <fmt/core.h>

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

}  // namespace

// A tile is a square of big-endian 16-bit numbers, from the north-west. Its outer cells lie on the whole degrees.
std::optional<HeightRaster> read_hgt(const std::filesystem::path& name, const std::function<std::string()>& read,
                                     const Box& wanted) {
    constexpr std::int16_t kLowest = -12'000;  // A void is -32768.
    const auto refuse = [&](std::string_view cause) { throw Error{fmt::format("{}: {}", name.string(), cause)}; };
    const std::optional<Vector> corner = corner_named(name);
    if (!corner) refuse("the name of a tile must say where it lies, as N42E001.hgt does");
    const Box bounds{Coordinate::degrees(corner->x, corner->y), Coordinate::degrees(corner->x + 1, corner->y + 1)};
    if (!wanted.touches(bounds)) return std::nullopt;

    const std::string bytes = read();
    const auto side = static_cast<std::size_t>(std::lrint(std::sqrt(static_cast<double>(bytes.size()) / 2)));
    if (side < 2 || 2 * side * side != bytes.size())
        refuse(fmt::format("{} bytes are no square of heights; SRTM's have 1201 or 3601 a side", bytes.size()));
    const auto per_degree = static_cast<double>(side - 1);
    HeightRaster raster{.width = side, .cell_metres = kMetresPerDegree / per_degree, .bounds = bounds};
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
