#pragma once

#include <span>

#include "import/terrain/height_raster.hpp"

namespace chemin {

/// The files of heights among some files, and in some folders and those below them. Throws `Error` if a folder has
/// none.
std::vector<std::filesystem::path> find_rasters(std::span<const std::filesystem::path> paths);

/// Visits the rasters of a file that touch `wanted`. A zip archive may hold many. Throws `Error`.
void for_each_raster(const std::filesystem::path& path, const Box& wanted,
                     const std::function<void(HeightRaster&)>& visit);

}  // namespace chemin
