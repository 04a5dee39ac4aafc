#pragma once

#include <string>

#include "graph/network.hpp"
#include "http/tiles/tile_frame.hpp"

namespace chemin {

/// Reads `/tiles/{z}/{x}/{y}.mvt`. Throws `Refusal`.
TileFrame parse_tile_path(std::string_view path);

/// The layers `roads` and `traffic`. The further out, the fewer classes of road it has.
std::string road_tile(const Network& network, const TileFrame& frame);

}  // namespace chemin
