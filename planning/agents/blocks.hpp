#pragma once

#include "planning/agents/problem.hpp"

namespace chemin::agents {

using BlockId = Id<struct BlockTag>;
/// A set of the cells of one block, row by row from the lowest bit.
using CellSet = std::uint64_t;

enum Side : std::uint8_t { kWest, kEast, kNorth, kSouth };
inline constexpr std::array kSides{kWest, kEast, kNorth, kSouth};
constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 1); }

/// The grid in blocks of 8 × 8 cells, so that one machine word holds a set of cells, and a shift moves them all.
class Blocks {
public:
    struct Block {
        CellSet open = 0;
        /// Where there is no block, the first stands in, which has no open cell.
        std::array<BlockId, 4> beside{BlockId{0}, BlockId{0}, BlockId{0}, BlockId{0}};
    };
    struct Cell {
        BlockId block;
        std::uint32_t index = 0;
        std::array<VertexId, 4> beside;  ///< Invalid for a wall.

        CellSet set() const { return CellSet{1} << index; }
        /// `neighbour` must be one.
        Side side_of(VertexId neighbour) const {
            return static_cast<Side>((beside[1] == neighbour) + 2 * (beside[2] == neighbour) +
                                     3 * (beside[3] == neighbour));
        }
    };

    explicit Blocks(const Problem& problem);

    std::size_t size() const { return blocks_.size(); }
    const Block& operator[](BlockId block) const { return blocks_[block]; }
    const Cell& operator[](VertexId cell) const { return cells_[cell]; }
    /// The least distance from any cell of each block to the agent's goal.
    const IdVector<BlockId, std::uint16_t>& distances(AgentId agent) const { return distances_[agent]; }

private:
    IdVector<BlockId, Block> blocks_;
    IdVector<VertexId, Cell> cells_;
    IdVector<AgentId, IdVector<BlockId, std::uint16_t>> distances_;
};

}  // namespace chemin::agents
