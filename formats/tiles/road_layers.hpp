#pragma once

#include <span>
#include <string>

#include "formats/tiles/tile_frame.hpp"
#include "routing/live/live_roads.hpp"

namespace chemin {

/// Appends the layers `roads` and `traffic`.
void append_road_layers(std::string& tile, const LiveRoads& roads, std::span<const EdgeId> edges,
                        const TileFrame& frame);

}  // namespace chemin
