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
    /// Turns places from degrees into columns and rows.
    std::function<void(std::vector<Vector>&)> locate{};
};

// Each of these throws `Error` for a file that is malformed, and gives nothing for one that lies outside `wanted`.

/// SRTM's `.hgt`, also in a zip archive. Its name says where it lies.
std::optional<HeightRaster> read_hgt(const std::filesystem::path& path, const Box& wanted);
/// The first band, in any projection. Only the part round `wanted` is read.
std::optional<HeightRaster> read_geotiff(const std::filesystem::path& path, const Box& wanted);

}  // namespace chemin
