#pragma once

#include <string>

#include "engine/results.hpp"
#include "formats/tiles/tile_frame.hpp"

namespace chemin {

/// A Mapbox Vector Tile of the roads, their traffic and the background. docs/http.md lists its layers.
std::string write_vector_tile(const TileResult& result, const TileFrame& frame);

}  // namespace chemin
