#pragma once

#include <bit>

#include "routing/table/rphast_kernel.hpp"

namespace chemin {

/// A bit for each lane.
using LaneSet = std::uint32_t;
static_assert(Lanes::kCount == std::numeric_limits<LaneSet>::digits);

void for_each_lane(LaneSet lanes, auto visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::uint32_t>(std::countr_zero(lanes)));
}

/// The labels of a `LaneSearch`. Vertices get their slots in the order in which they are
/// touched, so a search uses only as much memory as it covers.
class LaneMemory {
public:
    static constexpr std::uint32_t kNoSlot = std::numeric_limits<std::uint32_t>::max();

    /// Forgets all labels, and makes room for `count` of them, each of `width` values.
    void reset(std::size_t count, std::size_t width) {
        for (; !owners_.empty(); owners_.pop_back()) slots_[owners_.back()] = kNoSlot;
        slots_.resize(std::max(slots_.size(), count), kNoSlot);
        if (lanes_.items.size() < count * width) lanes_ = AlignedBuffer<Lanes>{count * width};
        width_ = width;
    }

    std::size_t width() const { return width_; }
    std::size_t size() const { return owners_.size(); }
    std::uint32_t slot_of(std::uint32_t owner) const { return slots_[owner]; }
    Lanes* at(std::uint32_t slot) { return &lanes_.items[slot * width_]; }

    /// A new label is reached in no lane.
    [[gnu::always_inline]] std::uint32_t touch(std::uint32_t owner) {
        if (slots_[owner] != kNoSlot) return slots_[owner];
        slots_[owner] = static_cast<std::uint32_t>(owners_.size());
        owners_.push_back(owner);
        Lanes* label = at(slots_[owner]);
        for (std::size_t i = 0; i < width_; ++i) label[i].of.fill(i == 0 ? Hierarchy::kMaxDistance : 0);
        return slots_[owner];
    }

private:
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint32_t> owners_;
    AlignedBuffer<Lanes> lanes_{0};
    std::size_t width_ = 1;
};

}  // namespace chemin
