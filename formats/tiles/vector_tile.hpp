#pragma once

#include <string>

#include "formats/tiles/tile_frame.hpp"

namespace chemin {

class Transaction;

/// A Mapbox Vector Tile of a profile's roads, their traffic and the background. docs/http.md lists its layers. Throws
/// `Refusal`.
std::string vector_tile(const Transaction& map, const std::string& profile, const TileFrame& frame);

}  // namespace chemin
