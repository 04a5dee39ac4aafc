#pragma once

#include <array>

#include "graph/network.hpp"

namespace chemin::agents {

using BlockId = Id<struct BlockTag>;
/// A set of the cells of one block, row by row from the lowest bit.
using CellSet = std::uint64_t;

enum Side : std::uint8_t { kWest, kEast, kNorth, kSouth };
inline constexpr std::array kSides{kWest, kEast, kNorth, kSouth};
constexpr Side opposite(Side side) { return static_cast<Side>(side ^ 1); }

inline constexpr CellSet kWestColumn = 0x0101'0101'0101'0101;
inline constexpr CellSet kEastColumn = kWestColumn << 7;
inline constexpr std::array<CellSet, 4> kBorders{kWestColumn, kEastColumn, 0xff, CellSet{0xff} << 56};

/// By how many bits a step towards each side moves a cell that stays within its block, and one that crosses into the
/// next.
inline constexpr std::array kShiftWithin{-1, 1, -8, 8};
inline constexpr std::array kShiftAcross{7, -7, 56, -56};

constexpr CellSet shifted(CellSet cells, int bits) { return bits < 0 ? cells >> -bits : cells << bits; }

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
        /// Its colour on a chessboard, which each step changes.
        unsigned colour() const { return (index + index / 8) % 2; }
        /// `neighbour` must be one.
        Side side_of(VertexId neighbour) const {
            return static_cast<Side>((beside[1] == neighbour) + 2 * (beside[2] == neighbour) +
                                     3 * (beside[3] == neighbour));
        }
    };

    /// `network` must be a grid with four neighbours.
    explicit Blocks(const Network& network);

    std::size_t size() const { return blocks_.size(); }
    const Block& operator[](BlockId block) const { return blocks_[block]; }
    const Cell& operator[](VertexId cell) const { return cells_[cell]; }

private:
    IdVector<BlockId, Block> blocks_;
    IdVector<VertexId, Cell> cells_;
};

}  // namespace chemin::agents
