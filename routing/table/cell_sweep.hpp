#pragma once

#include "routing/clock/cell_marks.hpp"
#include "routing/search/method.hpp"
#include "routing/table/lane_kernel.hpp"

namespace chemin {

/// Labels of single lanes: each an item, and its cost and carried quantities.
template <class Item>
class LaneList {
public:
    void clear(std::size_t width) {
        items_.clear();
        values_.clear();
        width_ = width;
    }
    void add(const Item& item, auto value_at) {
        items_.push_back(item);
        for (std::size_t i = 0; i < width_; ++i) values_.push_back(value_at(i));
    }

    std::size_t size() const { return items_.size(); }
    const Item& operator[](std::size_t index) const { return items_[index]; }
    std::span<const std::uint32_t> values(std::size_t index) const { return {&values_[index * width_], width_}; }

private:
    std::vector<Item> items_;
    std::vector<std::uint32_t> values_;
    std::size_t width_ = 1;
};

/// A hierarchy, and what labels carry along its shortcuts.
struct SweptWeights {
    const Hierarchy* hierarchy = nullptr;
    Direction direction = Direction::forward;
    std::vector<const QuantityColumn*> columns{};  ///< For each value after the cost.
    bool ends_with_conditions = false;             ///< Those are joined, not added.
    std::size_t index_of_time = 0;                 ///< Among the values. It may be that of the cost.
    Weight limit = 0;                              ///< On the time.

    std::size_t width() const { return 1 + columns.size(); }
};

/// Makes `plan` that of the shortcuts that a search in `direction` follows upward from a cell's members.
void plan_cell(const CellTree& tree, CellId cell, const SweptWeights& weights, Direction direction, SweepPlan& plan);

struct LaneSeed {
    CellTree::Place place;
    std::uint32_t lane;
};

/// The labels that climbs leave for the descents, and their slots.
struct KeptLabels {
    AlignedBuffer<Lanes> lanes{0};
    std::vector<std::uint32_t> slots;

    /// Makes room for all at once, since what is not used takes no memory, and growing would leave copies behind.
    void reset(std::size_t most_lanes) {
        if (lanes.items.size() < most_lanes) lanes = AlignedBuffer<Lanes>{2 * most_lanes, Pages::usual};
        slots.clear();
    }
};

/// PHAST with a set of seeds in each lane, one cell at a time. Its caller walks the tree of cells depth first: once to
/// climb, and once to descend. It holds the labels of only the cell in hand and those round it.
class CellSweep {
public:
    /// Takes the `seeds` of these lanes that lie within the limit. The arguments must outlive both walks.
    void begin(const CellTree& tree, const SweptWeights& weights, LaneSet lanes, KeptLabels& kept);
    /// The lanes that have such a seed in each cell.
    const CellMarks& seeded() const { return seeded_.marks(); }

    /// The climb calls these before and after the children of each seeded cell. A cell must be `kept` if the descent
    /// is to enter it.
    void open(CellId cell);
    void close(CellId cell, const SweepPlan& up, bool is_kept);

    /// Gives a cell's members their final labels.
    void descend_into(CellId cell, const SweepPlan& down);
    const Lanes* label(std::uint32_t slot) const { return &labels_.lanes.items[slot * labels_.width]; }
    /// After that, finds the sides of the labels in these slots.
    void find_sides(std::uint32_t first, std::uint32_t end);
    LaneSides sides(std::uint32_t slot) const { return sides_[slot]; }

    LaneList<LaneSeed> seeds;
    CellItems wanted;  ///< Memory for the caller.

private:
    void forget(CellId cell);

    const CellTree* tree_ = nullptr;
    const SweptWeights* weights_ = nullptr;
    CellItems seeded_;
    SweepLabels labels_;
    std::vector<LaneSides> sides_;
    KeptLabels* kept_ = nullptr;
    /// The range of those for each kept cell.
    IdVector<CellId, std::array<std::uint32_t, 2>> kept_of_;
};

/// A sweep waits for memory more than it computes. So several walk the tree together, and share what they read.
struct CellSweeps {
    static constexpr std::size_t kCount = 8;

    std::array<CellSweep, kCount> all;
    KeptLabels kept;
};

}  // namespace chemin
