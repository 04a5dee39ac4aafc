#pragma once

#include <string>

#include "engine/results.hpp"
#include "formats/tiles/tile_frame.hpp"

namespace chemin {

/// A Mapbox Vector Tile with the layers `roads` and `traffic`.
std::string write_road_tile(const TileResult& result, const TileFrame& frame);

}  // namespace chemin
