#pragma once

#include <span>
#include <string>

#include "formats/tiles/tile_frame.hpp"
#include "graph/background.hpp"

namespace chemin {

/// Appends the layers `water`, `parks`, `railways` and `places`. `parts` must be sorted.
void append_background_layers(std::string& tile, const Background& background, std::span<const FeaturePartId> parts,
                              const TileFrame& frame);

}  // namespace chemin
