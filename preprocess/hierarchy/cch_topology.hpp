#pragma once

#include <map>
#include <memory>
#include <vector>

#include "graph/weights.hpp"
#include "preprocess/hierarchy/strips.hpp"

namespace chemin {

/// The part of a customizable contraction hierarchy that does not depend on weights: all shortcuts that any weights may
/// need under one order (Dibbelt, Strasser and Wagner, "Customizable Contraction Hierarchies", 2016). Below the core,
/// each subtree of the elimination tree has consecutive ranks.
struct CchTopology {
    /// What the shortcuts are weighed from.
    struct Sources {
        /// Strips take memory in proportion to their triangles, and groups to their shortcuts. So a rank with a longer
        /// list than this, as on a large grid, keeps its groups, and is cut into strips each time.
        static constexpr std::size_t kLongestCutList = 160;

        StripTable strips;
        std::map<Rank, BothWays<ShortcutList>> uncut;
    };

    /// Bounds the depth of the elimination tree. No list of shortcuts is longer than the tree is deep, so the
    /// numbers of a `TriangleGroup` fit 16 bits.
    static constexpr std::size_t kDepthLimit = 1 << 15;

    /// So few that all that they read and write stays in the cache.
    static constexpr std::size_t kRanksPerRange = 256;

    /// Enough room on roads. Reserving it spares a large array its copies, and what is not used takes no memory.
    static constexpr std::size_t kUsualShortcutsPerRank = 16;

    Hierarchy shape;                     ///< Without weights, halves and the core's table.
    Array<Rank, ShortcutId> upper_ends;  ///< The higher end of each shortcut.
    /// The depth of each rank in the elimination tree. The upper ends of a rank's shortcuts are its ancestors, so their
    /// depths identify them, and can index a small array.
    Array<std::uint16_t, Rank> depths;
    Array<std::uint16_t, ShortcutId> upper_depths;  ///< The depth of each of `upper_ends`.
    std::shared_ptr<const Sources> sources;
    std::vector<Rank> subtree_ends;  ///< 0, and then one past the last rank of each subtree below the core.

    /// Calls `visit(range)` for the strips of the ranks from `first` up to, but not including, `last`.
    void for_each_range(Rank first, Rank last, StripTable& scratch, auto visit) const {
        for (auto uncut = sources->uncut.lower_bound(first); first < last;) {
            if (uncut != sources->uncut.end() && uncut->first == first) {
                scratch.restart(uncut->second.forward.first);
                scratch.add(uncut++->second, upper_ends.begin(), upper_depths.begin());
                visit(scratch.range(0, 1));
                ++first.value;
                continue;
            }
            const Rank end = std::min(
                {last, Rank{first.value + kRanksPerRange}, uncut != sources->uncut.end() ? uncut->first : last});
            visit(sources->strips.range(first.value, end.value));
            first = end;
        }
    }
};

}  // namespace chemin
