#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "graph/weights.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Weighs one list of shortcuts at a time, from its arcs and its lower triangles. It writes to no other list, so
/// threads on different subtrees need no lock.
///
/// Most lists and most groups of triangles are short, so the time goes into branches that cannot be predicted. Hence
/// the loops have none inside, and take triangles four at a time.
class Customizer {
public:
    /// `shortcuts` and `halves` have a place for each shortcut. All arguments must outlive it.
    Customizer(const CchTopology& topology, const StoredWeights& weights, std::span<Shortcut> shortcuts,
               std::span<Halves> halves)
        : topology_{topology}, weights_{weights}, shortcuts_{shortcuts.data()}, halves_{halves.data()} {}

    /// All lower ranks of its subtree must have their weights.
    void weigh(Rank rank) {
        weigh<Direction::forward>(rank);
        weigh<Direction::backward>(rank);
    }

    template <Direction D>
    void weigh(Rank rank) {
        const std::size_t list = 2 * index_of(rank) + static_cast<std::size_t>(D);
        const std::uint32_t first = topology_.shape.shortcuts.first[list];
        const std::uint32_t last = topology_.shape.shortcuts.first[list + 1];
        const std::span<const CchTopology::LowerTriangles> groups = topology_.lower_triangles[list];
        const int index_bits = std::bit_width(last - first);
        // Local copies, which the compiler need not load again after each store.
        Candidate* const best = best_by_depth_.data();
        Shortcut* const shortcuts = shortcuts_;
        Halves* const halves = halves_;
        const std::uint16_t* const depths = topology_.upper_depths.begin();
        const Rank* const upper_ends = topology_.upper_ends.begin();

        for (const CchTopology::UpwardArc& arc : topology_.upward_arcs[list]) {
            // Vertices are not numbered by rank, so their weights would miss the cache.
            __builtin_prefetch(&weights_.of_vertex[std::min(&arc + 16, topology_.upward_arcs.items.end() - 1)->tail]);
            const Cost weight = weights_.passing(arc.tail) + weights_.turning({arc.head, arc.cost});
            best[arc.upper_depth] =
                static_cast<Candidate>(std::min<Cost>(weight, Hierarchy::kMaxDistance)) << 32 | arc.head.value;
        }

        Candidate origin = kTriangle;
        for (const CchTopology::LowerTriangles group : groups) {
            const Candidate base = Candidate{shortcuts[group.shared.value].weight} << 32 | origin;
            const Shortcut* const onward = shortcuts + group.onward(D).value;
            const std::uint16_t* const onward_depths = depths + group.onward(D).value;
            const auto relax = [&](std::size_t i) {
                Candidate& known = best[onward_depths[i]];
                known = std::min(known, base + i + (Candidate{onward[i].weight} << 32));
            };
            // The last four may overlap those before, or repeat one. Neither changes a minimum.
            const std::size_t top = group.count - 1U;
            for (std::size_t i = 0; i + 4 <= top; i += 4) {
                for (const std::size_t step : {0, 1, 2, 3}) relax(i + step);
            }
            for (const std::size_t back : {0, 1, 2, 3}) relax(std::max(top, back) - back);
            origin += Candidate{1} << index_bits;
        }

        const CchTopology::LowerTriangles* const all_groups = groups.empty() ? &kNoGroup : groups.data();
        for (std::uint32_t id = first; id < last; ++id) {
            const Candidate candidate = std::exchange(best[depths[id]], kNoCandidate);
            const auto low = static_cast<std::uint32_t>(candidate);
            const std::uint32_t if_triangle = 0 - (low >> 31);
            const CchTopology::LowerTriangles group = all_groups[((low ^ kTriangle) & if_triangle) >> index_bits];
            const std::uint32_t onward = group.onward(D).value + (low & ((1U << index_bits) - 1));
            const auto [before, after] =
                D == Direction::forward ? std::pair{group.shared.value, onward} : std::pair{onward, group.shared.value};
            shortcuts[id] = {upper_ends[id], static_cast<Weight>(candidate >> 32)};
            halves[id] = {ShortcutId{before | ~if_triangle}, (after & if_triangle) | (low & ~if_triangle)};
        }
    }

private:
    /// A possible weight for a shortcut in the high 32 bits, and its origin in the low 32, so that one minimum keeps
    /// both. An arc's origin is its head. A triangle's is `kTriangle`, the index of its group, and its index in that.
    using Candidate = std::uint64_t;
    static constexpr std::uint32_t kTriangle = 1U << 31;
    static constexpr Candidate kNoCandidate = Candidate{Hierarchy::kMaxDistance} << 32;
    static constexpr CchTopology::LowerTriangles kNoGroup{};

    const CchTopology& topology_;
    const StoredWeights& weights_;
    Shortcut* shortcuts_;
    Halves* halves_;
    std::vector<Candidate> best_by_depth_ = std::vector<Candidate>(CchTopology::kDepthLimit, kNoCandidate);
};

}  // namespace chemin
