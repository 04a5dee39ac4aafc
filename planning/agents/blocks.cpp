#include "planning/agents/blocks.hpp"

namespace chemin::agents {

Blocks::Blocks(const Network& network) : blocks_(1), cells_(network.graph.vertex_count()) {
    const Grid& grid = *network.grid;
    const int columns = (grid.rules.width + 7) / 8;
    std::vector<BlockId> by_place(static_cast<std::size_t>(columns) * ((grid.rules.height + 7) / 8));
    for (const VertexId id : cells_.ids()) {
        const auto [x, y] = network.places[id];
        BlockId& block = by_place[y / 8 * columns + x / 8];
        if (!block.valid()) block = blocks_.add({});
        cells_[id] = {
            block,
            static_cast<std::uint32_t>(y % 8 * 8 + x % 8),
            {grid.vertex_at(x - 1, y), grid.vertex_at(x + 1, y), grid.vertex_at(x, y - 1), grid.vertex_at(x, y + 1)}};
        blocks_[block].open |= cells_[id].set();
    }
    for (const Cell& cell : cells_) {
        for (const Side side : kSides) {
            const VertexId next = cell.beside[side];
            if (next.valid() && cells_[next].block != cell.block) blocks_[cell.block].beside[side] = cells_[next].block;
        }
    }
}

}  // namespace chemin::agents
