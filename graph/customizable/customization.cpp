#include "graph/customizable/customization.hpp"

#include <bit>
#include <utility>

#include "graph/core_table.hpp"
#include "graph/customizable/skeleton_builder.hpp"
#include "graph/search_tree.hpp"
#include "support/parallel.hpp"

namespace chemin {
namespace {

/// Weighs the shortcuts of one rank at a time, from its arcs and its lower triangles. It writes to no other rank, so
/// threads on different subtrees need no lock.
class Weigher {
public:
    Weigher(const Skeleton& skeleton, const Graph& graph, const StoredWeights& weights, std::span<Shortcut> shortcuts,
            std::span<Halves> halves)
        : skeleton_{skeleton},
          shape_{skeleton.shape},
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
    /// A weight in the high half, and in the low half where it comes from: 0 for an arc, or else the number of a fan,
    /// from 1, above the place in it. So one minimum keeps both, without a branch.
    using Offer = std::uint64_t;
    static constexpr Offer kNothing = Offer{Hierarchy::kBeyond} << 32;

    /// The graph is not in the order of ranks. Each step fetches what the next one needs to know where to look.
    /// GCC drops a call that only prefetches, unless it is inlined.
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
        const std::span<const Skeleton::Fan> fans = skeleton_.fans[list];
        const auto place_bits = std::bit_width(last - first);
        if (std::bit_width(fans.size()) + place_bits > 32)
            throw Error{"the graph is too dense for a customizable hierarchy"};

        Offer* const best = best_by_depth_.data();
        for_each_arc<D>(graph_, weights_, vertex, [&](VertexId other, Cost weight) {
            const Rank upper = shape_.rank_of[other];
            // An arc that leads down goes to a spare place, which costs less than a branch.
            const std::size_t depth = skeleton_.depths[upper] | (upper > rank ? 0 : Skeleton::kDepthLimit);
            best[depth] = static_cast<Offer>(std::min<Cost>(weight, Hierarchy::kBeyond)) << 32;
        });
        for (std::size_t number = 0; number < fans.size(); ++number) {
            const Skeleton::Fan fan = fans[number];
            const ShortcutId onward = fan.onward(D);
            const Offer base = Offer{shortcuts_[fan.own.value].weight} << 32 | (number + 1) << place_bits;
            const Shortcut* rest = &shortcuts_[onward.value];
            const std::uint16_t* depths = &skeleton_.upper_depths[onward];
            for (std::uint32_t i = 0; i < fan.count; ++i)
                best[depths[i]] = std::min(best[depths[i]], base + i + (Offer{rest[i].weight} << 32));
        }

        for (const ShortcutId id : IdRange<ShortcutId>{first, last}) {
            const Offer offer = std::exchange(best[skeleton_.upper_depths[id]], kNothing);
            const auto origin = static_cast<std::uint32_t>(offer);
            const Rank upper = skeleton_.uppers[id];
            shortcuts_[id.value] = {upper, static_cast<Weight>(offer >> 32)};
            if (origin == 0) {
                halves_[id.value] = {{}, (D == Direction::forward ? shape_.vertex_of[upper] : vertex).value};
            } else {
                const Skeleton::Fan& fan = fans[(origin >> place_bits) - 1];
                const ShortcutId onward{fan.onward(D).value + (origin & ((1U << place_bits) - 1))};
                halves_[id.value] =
                    D == Direction::forward ? Halves{fan.own, onward.value} : Halves{onward, fan.own.value};
            }
        }
    }

    const Skeleton& skeleton_;
    const Hierarchy& shape_;
    const Graph& graph_;
    const StoredWeights& weights_;
    std::span<Shortcut> shortcuts_;
    std::span<Halves> halves_;
    std::vector<Offer> best_by_depth_ = std::vector<Offer>(2 * Skeleton::kDepthLimit, kNothing);
};

}  // namespace

Hierarchy weigh_shortcuts(const Skeleton& skeleton, const Graph& graph, const StoredWeights& weights,
                          std::size_t threads) {
    const Hierarchy& shape = skeleton.shape;
    const Block<Shortcut> shortcuts{skeleton.uppers.size()};
    const Block<Halves> halves{skeleton.uppers.size()};

    // Threads take whole subtrees. Whoever finishes the last child of a rank of the core goes on with that rank.
    const Rank core = shape.core_start();
    std::vector<std::atomic<std::uint32_t>> children_left(shape.core_size);
    for (const Rank parent : shape.parents) {
        if (parent.valid() && parent >= core) ++children_left[parent.value - core.value];
    }
    std::vector<std::pair<Rank, Rank>> tasks;
    for (std::size_t i = 1; i < skeleton.subtree_ends.size(); ++i)
        tasks.emplace_back(skeleton.subtree_ends[i - 1], skeleton.subtree_ends[i]);
    for (const Rank rank : IdRange<Rank>{core.value, shape.size()}) {
        if (children_left[rank.value - core.value] == 0) tasks.emplace_back(rank, Rank{rank.value + 1});
    }
    share_out(threads, [&](auto next) {
        Weigher weigher{skeleton, graph, weights, shortcuts.items, halves.items};
        for (std::size_t task = 0; (task = next()) < tasks.size();) {
            const auto [first, last] = tasks[task];
            for (const Rank rank : IdRange<Rank>{first.value, last.value}) weigher.weigh(rank);
            for (Rank rank = shape.parents[Rank{last.value - 1}];
                 rank.valid() && --children_left[rank.value - core.value] == 0; rank = shape.parents[rank])
                weigher.weigh(rank);
        }
    });

    Hierarchy hierarchy = shape;
    hierarchy.shortcuts.items = shortcuts;
    hierarchy.halves = halves;
    hierarchy.columns = {};
    return hierarchy;
}

Hierarchy customize(const Skeleton& skeleton, const Graph& graph, const StoredWeights& weights, std::size_t threads) {
    Hierarchy hierarchy = weigh_shortcuts(skeleton, graph, weights, threads);
    add_core_table(hierarchy, threads);
    return hierarchy;
}

const Skeleton& skeleton_of(const Network& network) {
    // Smaller than in a stored hierarchy, since each set of weights fills the table anew.
    constexpr double kCoreEntriesPerVertex = 3;
    return network.dissection->skeleton.get(
        [&] { return build_skeleton(network.graph, network.dissection->order.span(), kCoreEntriesPerVertex); });
}

const Hierarchy& customized_hierarchy(const Network& network, const MetricIndex& index) {
    return index.customized.get([&] { return customize(skeleton_of(network), network.graph, index.weights); });
}

}  // namespace chemin
