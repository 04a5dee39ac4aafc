#pragma once

#include <vector>

#include "graph/hierarchy.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// The part of a customizable contraction hierarchy that does not depend on weights: all shortcuts that any weights may
/// need under one order (Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies", 2016). Below the core,
/// each subtree of the elimination tree has consecutive ranks.
struct CchTopology {
    /// A lower triangle of a shortcut u-w is a path u-v-w through a vertex v that ranks below both. This is the group
    /// of those with the same u and v, where w ranks above u: `shared` joins u and v, and each of the `count` shortcuts
    /// that start at `onward` joins v to one w.
    struct LowerTriangles {
        ShortcutId shared;
        std::uint16_t gap = 0;  ///< How far `onward` is from `shared`. It is small, since v's two lists are adjacent.
        std::uint16_t count = 0;

        ShortcutId onward(Direction direction) const {
            return ShortcutId{direction == Direction::forward ? shared.value - gap : shared.value + gap};
        }
    };

    /// An arc of the graph, listed at its end of lower rank as its shortcut is.
    struct UpwardArc {
        VertexId tail;
        VertexId head;
        Weight cost = 0;
        std::uint32_t upper_depth = 0;

        Cost weight_under(const StoredWeights& weights) const {
            return weights.passing(tail) + weights.turning({head, cost});
        }
    };

    /// Bounds the depth of the elimination tree. No list of shortcuts is longer than the tree is deep, so `gap` and
    /// `count` fit 16 bits.
    static constexpr std::size_t kDepthLimit = 1 << 15;

    /// Enough room on roads. Reserving it spares a large array its copies, and what is not used takes no memory.
    static std::size_t usual_shortcuts(const Graph& graph) { return 6 * graph.arc_count(); }

    Hierarchy shape;                     ///< Without weights, halves and the core's table.
    Array<Rank, ShortcutId> upper_ends;  ///< The higher end of each shortcut.
    /// The depth of each rank in the elimination tree. The upper ends of a rank's shortcuts are its ancestors, so their
    /// depths identify them, and can index a small array.
    Array<std::uint16_t, Rank> depths;
    Array<std::uint16_t, ShortcutId> upper_depths;       ///< The depth of each of `upper_ends`.
    Lists<LowerTriangles, std::size_t> lower_triangles;  ///< Two lists for each rank, as for its shortcuts.
    Lists<UpwardArc, std::size_t> upward_arcs;           ///< Likewise, so that customization reads them in order.
    std::vector<Rank> subtree_ends;  ///< 0, and then one past the last rank of each subtree below the core.
};

}  // namespace chemin
