#pragma once

#include <vector>

#include "graph/hierarchy.hpp"

namespace chemin {

/// The shortcuts that any weights may need under one order (Dibbelt, Strasser and Wagner, "Customizable Contraction
/// Hierarchies", 2016). The ranks below the core come subtree by subtree.
struct CchTopology {
    /// The lower triangles that one vertex forms with the shortcuts of a rank above it: `own` joins the two, and each
    /// of the `count` shortcuts from `onward` on joins it to a still higher rank.
    struct LowerTriangles {
        ShortcutId own;
        std::uint16_t gap = 0;  ///< The two lie in the two lists of that vertex, which are neighbours.
        std::uint16_t count = 0;

        ShortcutId onward(Direction direction) const {
            return ShortcutId{direction == Direction::forward ? own.value - gap : own.value + gap};
        }
    };

    /// No list of shortcuts is longer than the tree is deep.
    static constexpr std::size_t kDepthLimit = 1 << 15;

    Hierarchy shape;  ///< Without weights, halves and the core's table.
    Array<Rank, ShortcutId> uppers;
    /// In the elimination tree. The upper ends of a rank's shortcuts all differ in depth, and depths are small numbers.
    Array<std::uint16_t, Rank> depths;
    Array<std::uint16_t, ShortcutId> upper_depths;
    Lists<LowerTriangles, std::size_t> lower_triangles;  ///< Two lists for each rank, as for its shortcuts.
    std::vector<Rank> subtree_ends;
};

}  // namespace chemin
