#pragma once

#include <bit>

#include "routing/clock/cell_marks.hpp"
#include "routing/table/rphast_kernel.hpp"

namespace chemin {

/// A bit for each lane.
using LaneSet = std::uint32_t;
static_assert(Lanes::kCount == std::numeric_limits<LaneSet>::digits);

void for_each_lane(LaneSet lanes, auto visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

/// The labels of a table in time, for vertices or for ranks. They get their slots in the order in which they are
/// touched, so a search uses only as much memory as it covers.
class LaneMemory {
public:
    static constexpr std::uint32_t kNoSlot = std::numeric_limits<std::uint32_t>::max();

    /// Forgets all labels, and makes room for `count` of them, each of `width` values.
    void reset(std::size_t count, std::size_t width, Pages pages = Pages::usual) {
        keep_first(0);
        slots_.resize(std::max(slots_.size(), count), kNoSlot);
        if (lanes_.items.size() < count * width || (pages == Pages::huge && pages_ != pages)) {
            pages_ = pages;
            lanes_ = AlignedBuffer<Lanes>{count * width, pages};
        }
        width_ = width;
    }

    /// Forgets the labels in later slots.
    void keep_first(std::size_t count) {
        for (; owners_.size() > count; owners_.pop_back()) slots_[owners_.back()] = kNoSlot;
    }

    std::size_t width() const { return width_; }
    std::size_t size() const { return owners_.size(); }
    std::uint32_t slot_of(std::uint32_t owner) const { return slots_[owner]; }
    Lanes* at(std::uint32_t slot) { return &lanes_.items[slot * width_]; }

    [[gnu::always_inline]] void prefetch(std::uint32_t owner) {
        if (slots_[owner] == kNoSlot) return;
        const auto* label = reinterpret_cast<const std::byte*>(at(slots_[owner]));
        for (std::size_t line = 0; line < 2 * sizeof(Lanes); line += alignof(Lanes)) __builtin_prefetch(label + line);
    }

    /// A new label is reached in no lane.
    [[gnu::always_inline]] std::uint32_t touch(std::uint32_t owner) {
        if (slots_[owner] != kNoSlot) return slots_[owner];
        slots_[owner] = static_cast<std::uint32_t>(owners_.size());
        owners_.push_back(owner);
        Lanes* label = at(slots_[owner]);
        for (std::size_t i = 0; i < width_; ++i) label[i].of.fill(i == 0 ? Hierarchy::kMaxDistance : 0);
        return slots_[owner];
    }

    CellMarks seeded_cells;
    CellMarks wanted_cells;

private:
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint32_t> owners_;
    AlignedBuffer<Lanes> lanes_{0};
    Pages pages_ = Pages::usual;
    std::size_t width_ = 1;
};

}  // namespace chemin
