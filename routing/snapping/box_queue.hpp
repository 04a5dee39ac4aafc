#pragma once

#include <bit>

#include "graph/segment_tree.hpp"
#include "support/min_heap.hpp"

namespace chemin {

/// The nodes of a `SegmentTree` that a search has yet to open, the nearest first. Most are never opened, so only the
/// nearest of each node's children waits in the heap.
class BoxQueue {
public:
    /// A squared distance in the high half and a node in the low, so that a minimum needs no branch.
    using Key = std::uint64_t;
    using Siblings = std::array<Key, SegmentTree::kFanout>;
    static constexpr Key kNone = std::numeric_limits<Key>::max();

    static Key key(double squared_distance, std::uint32_t node) {
        return Key{std::bit_cast<std::uint32_t>(static_cast<float>(squared_distance))} << 32 | node;
    }

    void restart(std::uint32_t root) {
        heap_.clear();
        groups_.clear();
        add([&](std::uint32_t i) { return i == 0 ? key(0, root) : kNone; });
    }

    /// `key_of(i)` gives each child, or `kNone`.
    void add(auto key_of) {
        Siblings& siblings = groups_.emplace_back();
        for (std::uint32_t i = 0; i < siblings.size(); ++i) siblings[i] = key_of(i);
        push_nearest(groups_.size() - 1, 0);
    }

    bool empty() const { return heap_.empty(); }
    double least_distance() const { return std::bit_cast<float>(static_cast<std::uint32_t>(heap_.top().key >> 32)); }

    std::uint32_t pop() {
        const auto [nearest, group] = heap_.pop();
        push_nearest(group, nearest + 1);
        return static_cast<std::uint32_t>(nearest);
    }

private:
    struct Entry {
        Key key;
        std::size_t group;
    };

    /// Of those from `least` on. The others wrap round to large numbers.
    void push_nearest(std::size_t group, Key least) {
        Key excess = kNone - least;
        for (const Key sibling : groups_[group]) excess = std::min(excess, sibling - least);
        if (least + excess != kNone) heap_.push({least + excess, group});
    }

    MinHeap<Entry> heap_;
    std::vector<Siblings> groups_;
};

}  // namespace chemin
