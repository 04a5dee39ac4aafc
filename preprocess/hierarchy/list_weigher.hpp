#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Where the weights of arcs and of lower shortcuts come from, and where those of a list go. It is passed by value, so
/// that the compiler need not load its pointers again after each store.
template <class S>
concept ShortcutStore = requires(const S store, const CchTopology::UpwardArc& arc, std::size_t shortcut) {
    { store.weight_of(arc) } -> std::same_as<Cost>;
    { store.weight_of(shortcut) } -> std::same_as<Weight>;
    store.store(shortcut, Weight{}, Halves{});
};

/// Weighs one list of shortcuts at a time, from its arcs and its lower triangles.
///
/// Most lists and most groups of triangles are short, so the time goes into branches that cannot be predicted. Hence
/// the loops have none inside, and take triangles four at a time.
class ListWeigher {
public:
    struct List {
        std::size_t first;  ///< Its shortcuts run from here up to, but not including, `last`.
        std::size_t last;
        std::span<const CchTopology::UpwardArc> arcs;
        std::span<const CchTopology::LowerTriangles> groups;
        const std::uint16_t* upper_depths;  ///< Of all shortcuts up to `last`.
    };

    /// Stores the list's shortcuts in order. All lower ranks of its subtree must have their weights.
    template <Direction D>
    [[gnu::always_inline]] void weigh(const List list, const ShortcutStore auto store) {
        const int index_bits = static_cast<int>(std::bit_width(list.last - list.first));
        Candidate* const best = best_by_depth_.data();
        for (const CchTopology::UpwardArc& arc : list.arcs) {
            const Cost weight = std::min<Cost>(store.weight_of(arc), Hierarchy::kMaxDistance);
            best[arc.upper_depth] = static_cast<Candidate>(weight) << 32 | arc.head.value;
        }

        Candidate origin = kTriangle;
        for (const CchTopology::LowerTriangles group : list.groups) {
            const Candidate base = Candidate{store.weight_of(group.shared.value)} << 32 | origin;
            const std::size_t onward = group.onward(D).value;
            const auto relax = [&](std::size_t i) {
                Candidate& known = best[list.upper_depths[onward + i]];
                known = std::min(known, base + i + (Candidate{store.weight_of(onward + i)} << 32));
            };
            // The last four may overlap those before, or repeat one. Neither changes a minimum.
            const std::size_t top = group.count - 1U;
            for (std::size_t i = 0; i + 4 <= top; i += 4) {
                for (const std::size_t step : {0, 1, 2, 3}) relax(i + step);
            }
            for (const std::size_t back : {0, 1, 2, 3}) relax(std::max(top, back) - back);
            origin += Candidate{1} << index_bits;
        }

        const CchTopology::LowerTriangles* const all_groups = list.groups.empty() ? &kNoGroup : list.groups.data();
        for (std::size_t id = list.first; id < list.last; ++id) {
            const Candidate candidate = std::exchange(best[list.upper_depths[id]], kNoCandidate);
            const auto low = static_cast<std::uint32_t>(candidate);
            const std::uint32_t if_triangle = 0 - (low >> 31);
            const CchTopology::LowerTriangles group = all_groups[((low ^ kTriangle) & if_triangle) >> index_bits];
            const std::uint32_t onward = group.onward(D).value + (low & ((1U << index_bits) - 1));
            const auto [before, after] =
                D == Direction::forward ? std::pair{group.shared.value, onward} : std::pair{onward, group.shared.value};
            store.store(id, static_cast<Weight>(candidate >> 32),
                        {ShortcutId{before | ~if_triangle}, (after & if_triangle) | (low & ~if_triangle)});
        }
    }

private:
    /// A possible weight for a shortcut in the high 32 bits, and its origin in the low 32, so that one minimum keeps
    /// both. An arc's origin is its head. A triangle's is `kTriangle`, the index of its group, and its index in that.
    using Candidate = std::uint64_t;
    static constexpr std::uint32_t kTriangle = 1U << 31;
    static constexpr Candidate kNoCandidate = Candidate{Hierarchy::kMaxDistance} << 32;
    static constexpr CchTopology::LowerTriangles kNoGroup{};

    std::vector<Candidate> best_by_depth_ = std::vector<Candidate>(CchTopology::kDepthLimit, kNoCandidate);
};

}  // namespace chemin
