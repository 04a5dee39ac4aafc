#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "graph/geo.hpp"

namespace chemin {

/// Heights in metres on a grid, row by row. A void is NaN.
struct HeightRaster {
    /// Gives each void the mean of the nearest known cells in its row and its column, by their inverse distances. One
    /// that has them on only one side, such as the sea or a margin, stays a void unless they are near.
    void fill_voids();

    /// Bilinear. The place is a column and a row, with whole numbers at the middles of cells. Nothing beyond the grid.
    std::optional<double> height_at(Vector place) const;

    std::size_t width = 0;
    std::vector<float> cells{};
    double cell_metres = 0;
    Box bounds{};  ///< No place outside it has a height.
    /// Turns places from degrees into columns and rows.
    std::function<void(std::vector<Vector>&)> locate{};
};

// Each of these throws `Error` for a file that is malformed, and gives nothing for one that lies outside `wanted`.

/// SRTM's `.hgt`, whose `name` says where it lies. `read` gives its bytes.
std::optional<HeightRaster> read_hgt(const std::filesystem::path& name, const std::function<std::string()>& read,
                                     const Box& wanted);

/// The first band, in any projection and unit. Only the part round `wanted` is read. `path` is as GDAL takes it, and
/// `name` as the user knows it.
std::optional<HeightRaster> read_geotiff(const std::string& name, const std::string& path, const Box& wanted);

}  // namespace chemin
