#include "formats/tiles/vector_tile.hpp"

#include "engine/transaction.hpp"
#include "formats/tiles/background_layers.hpp"
#include "formats/tiles/road_layers.hpp"

namespace chemin {

std::string vector_tile(const Transaction& map, const std::string& profile, const TileFrame& frame) {
    const TileContent content = map.tile(profile, frame.box(), frame.zoom());
    std::string tile;
    if (content.network.roads) append_road_layers(tile, *content.network.roads, content.edges, frame);
    if (const auto& background = map.snapshot().background)
        append_background_layers(tile, *background, content.background, frame);
    return tile;
}

}  // namespace chemin
