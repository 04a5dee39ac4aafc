#include "formats/tiles/vector_tile.hpp"

#include "formats/tiles/background_layers.hpp"
#include "formats/tiles/road_layers.hpp"

namespace chemin {

std::string write_vector_tile(const TileResult& result, const TileFrame& frame) {
    std::string tile;
    if (result.costing.network().roads) append_road_layers(tile, result.costing.roads(), result.edges, frame);
    if (const auto& background = result.snapshot->background)
        append_background_layers(tile, *background, result.background, frame);
    return tile;
}

}  // namespace chemin
