#pragma once

#include <filesystem>
#include <span>

#include "import/osm/extract.hpp"

namespace chemin {

/// Sets `extract.heights` and `heights_of_segments` from the rasters; where they overlap, from the finest. The heights
/// are smoothed along the roads, and bridges, tunnels and ferries run straight between their ends. Ways without heights
/// are noted. Throws `Error`.
void add_heights(Extract& extract, std::span<const std::filesystem::path> rasters, Notes& notes);

}  // namespace chemin
