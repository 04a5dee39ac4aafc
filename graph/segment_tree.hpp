#pragma once

#include <cassert>

#include "graph/geo.hpp"
#include "graph/packed_array.hpp"

namespace chemin {

/// A packed R-tree over short runs of segments, in Hilbert order (Kamel and Faloutsos, 1993).
struct SegmentTree {
    static constexpr std::uint32_t kFanout = 8;
    static constexpr std::uint32_t kSegmentsPerLeaf = 8;

    struct Node {
        Box box;
        std::uint32_t component = 0;  ///< The lowest `Edge::component` in this subtree.
        std::uint32_t first = 0;      ///< The first child or, in a leaf, the first point along its edge.
        std::uint32_t last = 0;       ///< One past the last child or, in a leaf, its edge.
    };

    PackedArray<Node> nodes;  ///< Level by level, from the leaves to the root.
    std::uint32_t leaf_count = 0;

    /// The tree must not be empty.
    std::uint32_t root() const {
        assert(!nodes.empty());
        return static_cast<std::uint32_t>(nodes.size() - 1);
    }
    Box bounds() const { return nodes[root()].box; }

    /// Calls `visit(edge, first)` for each leaf that touches `box`. `first` indexes its first point in the edge.
    void for_each_leaf(const Box& box, auto visit) const {
        for_each_leaf(
            box, [](std::uint32_t) { return true; }, visit);
    }
    /// Visits the leaves that touch `box`, but skips the subtree of each node for which `matters(index)` is false.
    void for_each_leaf(const Box& box, auto matters, auto visit) const {
        for (std::vector<std::uint32_t> pending{root()}; !pending.empty();) {
            const std::uint32_t index = pending.back();
            pending.pop_back();
            if (!matters(index)) continue;
            const Node node = nodes[index];
            if (!node.box.touches(box)) continue;
            if (index < leaf_count) visit(EdgeId{node.last}, node.first);
            for (std::uint32_t child = node.last; index >= leaf_count && child > node.first;)
                pending.push_back(--child);
        }
    }

    /// About how many leaves touch `box`. It reads no subtree that lies wholly inside.
    std::size_t estimate_leaves(const Box& box) const {
        std::size_t count = 0;
        const auto is_cut = [&](std::uint32_t index) {
            const Box own = nodes[index].box;
            if (!box.touches({own.min, own.min}) || !box.touches({own.max, own.max})) return true;
            std::size_t below = 1;
            for (; index >= leaf_count; index = nodes[index].first) below *= nodes[index].last - nodes[index].first;
            count += below;
            return false;
        };
        for_each_leaf(box, is_cut, [&](EdgeId, std::size_t) { ++count; });
        return std::min<std::size_t>(count, leaf_count);
    }

    static void fields(auto& self, auto visit) {
        visit("nodes", self.nodes);
        visit("leaf_count", self.leaf_count);
    }
};

}  // namespace chemin
