#pragma once

#include <filesystem>
#include <span>

#include "import/osm/extract.hpp"

namespace chemin {

/// The rasters among some files, and in some folders and those below them. Throws `Error` if a folder has none.
std::vector<std::filesystem::path> find_rasters(std::span<const std::filesystem::path> paths);

/// Sets `extract.heights` from the rasters; where they overlap, from the finest. The heights are smoothed along the
/// roads, and bridges, tunnels and ferries run straight between their ends. Ways without heights are noted. Throws
/// `Error`.
void add_heights(Extract& extract, std::span<const std::filesystem::path> rasters, Notes& notes);

}  // namespace chemin
