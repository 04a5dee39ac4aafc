#pragma once

#include "graph/cell_tree.hpp"

namespace chemin {

/// Bits on some cells, and so on all cells round those.
class CellMarks {
public:
    void clear(const CellTree& tree) {
        for (const CellId cell : marked_) bits_[cell] = 0;
        marked_.clear();
        bits_.resize(std::max(bits_.size(), tree.size()));
    }

    void mark(const CellTree& tree, CellId cell, std::uint32_t bits) {
        for (; cell.valid() && (bits & ~bits_[cell]) != 0; cell = tree.parents[cell]) {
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

/// The same marks, and in each cell a list of the caller's items.
class CellItems {
public:
    /// Items are numbers below `count`.
    void clear(const CellTree& tree, std::size_t count) {
        for (const CellId cell : marks_.marked()) first_[cell] = kNone;
        marks_.clear(tree);
        first_.resize(std::max(first_.size(), tree.size()), kNone);
        next_.resize(count);
    }

    /// `bits` must not be 0.
    void add(const CellTree& tree, CellId cell, std::uint32_t bits, std::uint32_t item) {
        marks_.mark(tree, cell, bits);
        next_[item] = std::exchange(first_[cell], item);
    }

    const CellMarks& marks() const { return marks_; }
    void for_each_in(CellId cell, auto visit) const {
        for (std::uint32_t item = first_[cell]; item != kNone; item = next_[item]) visit(item);
    }

private:
    static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

    CellMarks marks_;
    IdVector<CellId, std::uint32_t> first_;
    std::vector<std::uint32_t> next_;
};

}  // namespace chemin
