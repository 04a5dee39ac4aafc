#pragma once

#include "graph/cell_tree.hpp"

namespace chemin {

/// Bits on the cells that hold some vertices, and so on all cells round those.
class CellMarks {
public:
    void clear(const CellTree& tree) {
        for (const CellId cell : marked_) bits_[cell] = 0;
        marked_.clear();
        bits_.resize(std::max(bits_.size(), tree.size()));
    }

    void mark(const CellTree& tree, VertexId vertex, std::uint32_t bits = 1) {
        for (CellId cell = tree.cell_of[vertex]; cell.valid() && (bits & ~bits_[cell]) != 0;
             cell = tree.parents[cell]) {
            if (bits_[cell] == 0) marked_.push_back(cell);
            bits_[cell] |= bits;
        }
    }

    std::uint32_t operator[](CellId cell) const { return bits_[cell]; }
    std::span<const CellId> marked() const { return marked_; }

private:
    IdVector<CellId, std::uint32_t> bits_;
    std::vector<CellId> marked_;
};

}  // namespace chemin
