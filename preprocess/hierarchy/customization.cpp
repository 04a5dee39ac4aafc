#include "preprocess/hierarchy/customization.hpp"

#include <bit>
#include <cassert>
#include <utility>

#include "graph/algorithms/search_tree.hpp"
#include "preprocess/hierarchy/contraction.hpp"
#include "preprocess/hierarchy/core_table.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

/// Weighs the shortcuts of one rank at a time, from its arcs and its lower triangles. It writes to no other rank, so
/// threads on different subtrees need no lock.
class Customizer {
public:
    Customizer(const CchTopology& topology, const Graph& graph, const StoredWeights& weights,
               std::span<Shortcut> shortcuts, std::span<Halves> halves)
        : topology_{topology},
          shape_{topology.shape},
          graph_{graph},
          weights_{weights},
          shortcuts_{shortcuts},
          halves_{halves} {}

    void weigh(Rank rank) {
        prefetch_after(rank);
        weigh<Direction::forward>(rank);
        weigh<Direction::backward>(rank);
    }

private:
    /// A possible weight for a shortcut in the high 32 bits, and its origin in the low 32, so that one branchless
    /// minimum keeps both. The origin is 0 for an arc. For a triangle, it is the index of its `LowerTriangles` group
    /// plus 1, followed by `index_bits` bits for its index within the group.
    using Candidate = std::uint64_t;
    static constexpr Candidate kNoCandidate = Candidate{Hierarchy::kMaxDistance} << 32;

    /// The graph is not stored by rank, so its reads would miss the cache. This prefetches in two stages: where a
    /// vertex's arcs start, eight ranks ahead, and the arcs themselves, four ranks ahead. GCC drops a call that only
    /// prefetches, unless it is inlined.
    [[gnu::always_inline]] void prefetch_after(Rank rank) const {
        const auto ahead = [&](std::size_t steps) {
            return shape_.vertex_of[Rank{std::min(rank.value + steps, shape_.size() - 1)}];
        };
        for (const Lists<Arc, VertexId>* arcs : {&graph_.out, &graph_.in}) {
            __builtin_prefetch(&arcs->first[ahead(8).value]);
            __builtin_prefetch((*arcs)[ahead(4)].data());
        }
        __builtin_prefetch(&weights_.of_vertex[ahead(8)]);
        __builtin_prefetch(&shape_.rank_of[ahead(8)]);
    }

    template <Direction D>
    void weigh(Rank rank) {
        const std::size_t list = 2 * index_of(rank) + static_cast<std::size_t>(D);
        const std::uint32_t first = shape_.shortcuts.first[list];
        const std::uint32_t last = shape_.shortcuts.first[list + 1];
        const VertexId vertex = shape_.vertex_of[rank];
        const std::span<const CchTopology::LowerTriangles> lower_triangles = topology_.lower_triangles[list];
        const auto index_bits = std::bit_width(last - first);
        if (std::bit_width(lower_triangles.size()) + index_bits > 32)
            throw Error{"the graph is too dense for a customizable hierarchy"};

        Candidate* const best = best_by_depth_.data();
        for_each_arc<D>(graph_, weights_, vertex, [&](VertexId other, Cost weight) {
            const Rank upper = shape_.rank_of[other];
            // An arc to a lower rank is written to the unused half of `best`, which is cheaper than a branch.
            const std::size_t depth = topology_.depths[upper] | (upper > rank ? 0 : CchTopology::kDepthLimit);
            best[depth] = static_cast<Candidate>(std::min<Cost>(weight, Hierarchy::kMaxDistance)) << 32;
        });
        for (std::size_t group = 0; group < lower_triangles.size(); ++group) {
            const CchTopology::LowerTriangles triangles = lower_triangles[group];
            const ShortcutId onward = triangles.onward(D);
            const Candidate base =
                (Candidate{shortcuts_[triangles.shared.value].weight} << 32) | ((group + 1) << index_bits);
            const Shortcut* rest = &shortcuts_[onward.value];
            const std::uint16_t* depths = &topology_.upper_depths[onward];
            for (std::uint32_t i = 0; i < triangles.count; ++i)
                best[depths[i]] = std::min(best[depths[i]], base + i + (Candidate{rest[i].weight} << 32));
        }

        for (const ShortcutId id : IdRange<ShortcutId>{first, last}) {
            const Candidate candidate = std::exchange(best[topology_.upper_depths[id]], kNoCandidate);
            const auto origin = static_cast<std::uint32_t>(candidate);
            const Rank upper = topology_.upper_ends[id];
            shortcuts_[id.value] = {upper, static_cast<Weight>(candidate >> 32)};
            if (origin == 0) {
                halves_[id.value] = {{}, (D == Direction::forward ? shape_.vertex_of[upper] : vertex).value};
            } else {
                const CchTopology::LowerTriangles& triangles = lower_triangles[(origin >> index_bits) - 1];
                const ShortcutId onward{triangles.onward(D).value + (origin & ((1U << index_bits) - 1))};
                halves_[id.value] = D == Direction::forward ? Halves{triangles.shared, onward.value}
                                                            : Halves{onward, triangles.shared.value};
            }
        }
    }

    const CchTopology& topology_;
    const Hierarchy& shape_;
    const Graph& graph_;
    const StoredWeights& weights_;
    std::span<Shortcut> shortcuts_;
    std::span<Halves> halves_;
    std::vector<Candidate> best_by_depth_ = std::vector<Candidate>(2 * CchTopology::kDepthLimit, kNoCandidate);
};

}  // namespace

Hierarchy weigh_shortcuts(const CchTopology& topology, const Graph& graph, const StoredWeights& weights,
                          std::size_t threads) {
    assert(topology.shape.size() == graph.vertex_count() && weights.of_vertex.size() == graph.vertex_count());
    assert(topology.lower_triangles.size() == 2 * graph.vertex_count());
    const Hierarchy& shape = topology.shape;
    const AlignedBuffer<Shortcut> shortcuts{topology.upper_ends.size()};
    const AlignedBuffer<Halves> halves{topology.upper_ends.size()};

    // Threads take whole subtrees. Whoever finishes the last child of a rank of the core goes on with that rank.
    const Rank core = shape.core_start();
    std::vector<std::atomic<std::uint32_t>> children_left(shape.core_size);
    for (const Rank parent : shape.parents) {
        if (parent.valid() && parent >= core) ++children_left[parent.value - core.value];
    }
    std::vector<std::pair<Rank, Rank>> tasks;
    for (std::size_t i = 1; i < topology.subtree_ends.size(); ++i)
        tasks.emplace_back(topology.subtree_ends[i - 1], topology.subtree_ends[i]);
    for (const Rank rank : IdRange<Rank>{core.value, shape.size()}) {
        if (children_left[rank.value - core.value] == 0) tasks.emplace_back(rank, Rank{rank.value + 1});
    }
    run_in_parallel(threads, [&](auto next) {
        Customizer customizer{topology, graph, weights, shortcuts.items, halves.items};
        for (std::size_t task = 0; (task = next()) < tasks.size();) {
            const auto [first, last] = tasks[task];
            for (const Rank rank : IdRange<Rank>{first.value, last.value}) customizer.weigh(rank);
            for (Rank rank = shape.parents[Rank{last.value - 1}];
                 rank.valid() && --children_left[rank.value - core.value] == 0; rank = shape.parents[rank])
                customizer.weigh(rank);
        }
    });

    Hierarchy hierarchy = shape;
    hierarchy.shortcuts.items = shortcuts;
    hierarchy.halves = halves;
    return hierarchy;
}

Hierarchy customize(const CchTopology& topology, const Graph& graph, const StoredWeights& weights,
                    std::size_t threads) {
    Hierarchy hierarchy = weigh_shortcuts(topology, graph, weights, threads);
    add_core_table(hierarchy, threads);
    return hierarchy;
}

CchTopology contract_for_customization(const Network& network) {
    assert(network.dissection);
    // Smaller than in a stored hierarchy, since each set of weights fills the table anew.
    constexpr double kCoreEntriesPerVertex = 3;
    return contract(network.graph, network.dissection->order.span(), kCoreEntriesPerVertex);
}

}  // namespace chemin
