#include "preprocess/hierarchy/weighted_contraction.hpp"

#include <tbb/parallel_for.h>

#include <atomic>
#include <bit>

#include "graph/algorithms/search_tree.hpp"
#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/pruning.hpp"
#include "preprocess/hierarchy/shortcut_finder.hpp"
#include "preprocess/hierarchy/strip_weigher.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

// The subtrees below the core do not depend on each other. So they are contracted in parts, on all threads, and each
// part is packed at once. Their paths between ranks of the core then become the arcs of a small graph of its own.
namespace chemin {
namespace {

/// Weighs each list of shortcuts as soon as that is found, and so keeps no triangles.
HierarchyPart contract_part(const Graph& graph, const CchTopology& ranked, const StoredWeights& weights, Rank first,
                            Rank last) {
    constexpr std::size_t kShortcutsPerRange = 2000;
    ShortcutFinder finder{graph, ranked, first, last};
    StripWeigher weigher{weights};
    StripTable strips;
    std::vector<Shortcut> shortcuts;
    std::vector<Halves> new_halves;
    PackedArray<std::uint32_t>::Builder starts;
    PackedArray<Halves, ShortcutId>::Builder halves;
    for (Rank rank = first; rank < last;) {
        const std::size_t done = finder.shortcut_count();
        for (strips.restart(done); rank < last && finder.shortcut_count() < done + kShortcutsPerRange; ++rank.value) {
            const BothWays<ShortcutList>& lists = finder.add_rank();
            strips.add(lists, finder.upper_ends(), finder.upper_depths());
            for (const Direction direction : kDirections)
                starts.push_back(static_cast<std::uint32_t>(lists[direction].first));
        }
        shortcuts.resize(finder.shortcut_count() + Strip::kLanes);
        new_halves.resize(finder.shortcut_count() - done);
        weigher.weigh(strips.range(0, strips.size()), finder.upper_ends(), shortcuts.data(), new_halves.data());
        for (const Halves own : new_halves) halves.push_back(own);
    }
    shortcuts.resize(finder.shortcut_count());
    starts.push_back(static_cast<std::uint32_t>(shortcuts.size()));
    return {first,
            {std::move(starts).finish(), PairArray<Shortcut>{std::move(shortcuts)}.packed()},
            std::move(halves).finish()};
}

/// Calls `visit(from, to, weight, halves)` for the paths of two shortcuts that join ranks of the core through a part.
void for_each_core_triangle(const HierarchyPart& part, Rank core, auto visit) {
    BothWays<std::vector<std::pair<Shortcut, ShortcutId>>> at_core;
    for (const Rank rank : part.ranks()) {
        for (const Direction direction : kDirections) {
            const PairArray<Shortcut>::Slice all = part.upward_shortcuts(rank, direction);
            at_core[direction].clear();
            for (std::size_t i = all.size(); i-- > 0 && all[i].upper >= core;)
                at_core[direction].emplace_back(all[i], part.first_id(rank, direction).value + i);
        }
        for (const auto& [down, first] : at_core.backward) {
            for (const auto& [up, second] : at_core.forward)
                visit(down.upper, up.upper, down.weight + up.weight, Halves{first, second.value});
        }
    }
}

class WeightedContraction {
public:
    WeightedContraction(const Graph& graph, const CchTopology& ranked, const StoredWeights& weights)
        : graph_{graph},
          ranked_{ranked},
          weights_{weights},
          hierarchy_{ranked.shape},
          core_start_{hierarchy_.core_start()},
          core_size_{hierarchy_.core_size} {}

    Hierarchy run(const std::function<void()>& release) && {
        contract_core(contract_parts(release));
        release();
        tbb::parallel_for(std::size_t{0}, parts_.size(), [&](std::size_t i) { prune(ranked_, hierarchy_, parts_[i]); });
        join();
        return std::move(hierarchy_);
    }

private:
    Rank in_core(Rank rank) const { return Rank{rank.value - core_start_.value}; }
    Rank in_whole(Rank of_core) const { return Rank{core_start_.value + of_core.value}; }

    /// Returns the core as a graph, whose vertices are its ranks.
    Graph contract_parts(const std::function<void()>& release) {
        constexpr std::size_t kRanksPerPart = 10'000;
        std::vector<Rank> ends{Rank{0}};
        for (const Rank end : ranked_.subtree_ends) {
            if (end > ends.back() && (end.value >= ends.back().value + kRanksPerPart || end == core_start_))
                ends.push_back(end);
        }
        parts_.resize(ends.size() - 1);
        std::vector<Weight> least(core_size_ * core_size_, Hierarchy::kMaxDistance);
        const auto offer = [&](Rank from, Rank to, Weight weight, Halves /*halves*/) {
            const std::atomic_ref known{least[in_core(from).value * core_size_ + in_core(to).value]};
            for (Weight old = known.load(std::memory_order_relaxed); weight < old;)
                known.compare_exchange_weak(old, weight);
        };
        for (const Rank tail : IdRange<Rank>{core_start_.value, hierarchy_.size()}) {
            for_each_arc<Direction::forward>(
                graph_, weights_, hierarchy_.vertex_of[tail], [&](VertexId head, Cost weight) {
                    if (hierarchy_.rank_of[head] >= core_start_ && weight < Hierarchy::kMaxDistance)
                        offer(tail, hierarchy_.rank_of[head], static_cast<Weight>(weight), {});
                });
        }
        const std::size_t batch = std::max(parts_.size() / 16, 8 * thread_count());
        for (std::size_t first = 0; first < parts_.size(); first += batch) {
            if (first > 0) release();
            tbb::parallel_for(first, std::min(first + batch, parts_.size()), [&](std::size_t i) {
                parts_[i] = contract_part(graph_, ranked_, weights_, ends[i], ends[i + 1]);
                for_each_core_triangle(parts_[i], core_start_, offer);
            });
        }
        return Graph::from_out_lists(Graph::out_lists(core_size_, [&](VertexId tail, std::vector<Arc>& arcs) {
            for (const VertexId head : IdRange<VertexId>{core_size_}) {
                const Weight weight = least[tail.value * core_size_ + head.value];
                if (weight < Hierarchy::kMaxDistance && head != tail) arcs.push_back({head, weight});
            }
        }));
    }

    void contract_core(const Graph& graph) {
        std::vector<Rank> ranks;
        std::vector<VertexId> vertices;
        std::vector<std::uint16_t> depths;
        for (const Rank rank : IdRange<Rank>{core_size_}) {
            ranks.push_back(rank);
            vertices.emplace_back(rank.value);
            depths.push_back(ranked_.depths[in_whole(rank)]);
        }
        const CchTopology ranked{
            .shape{.rank_of = std::move(ranks), .vertex_of = std::move(vertices), .core_size = hierarchy_.core_size},
            .depths = std::move(depths),
            .subtree_ends{Rank{0}}};
        const HierarchyPart part =
            contract_part(graph, ranked, StoredWeights::on_arcs(graph), Rank{0}, Rank{core_size_});
        core_ = ranked.shape;
        core_.shortcuts = part.shortcuts;
        core_.halves = part.halves;
        add_core_table(core_, thread_count());
        prune(ranked, core_);
        hierarchy_.core_distances = core_.core_distances;
    }

    /// Of the core's shortcuts, in the ids of the whole. An arc of its graph is a triangle through a part, or else an
    /// arc.
    std::vector<Halves> halves_in_core() const {
        std::vector<Halves> all(core_.halves.begin(), core_.halves.end());
        std::size_t below = 0;
        for (const HierarchyPart& part : parts_) below += part.halves.size();
        // Packed halves count in 31 bits.
        if (std::bit_width(below + all.size()) > 31)
            throw Error{"the graph is too large: it needs over 2 billion shortcuts"};
        for (Halves& halves : all) {
            halves = halves.first.valid() ? shifted(halves, below)
                                          : Halves{{}, hierarchy_.vertex_of[in_whole(Rank{halves.second})].value};
        }
        below = 0;
        for (const HierarchyPart& part : parts_) {
            for_each_core_triangle(part, core_start_, [&](Rank from, Rank to, Weight weight, Halves halves) {
                if (weight != hierarchy_.core_distance(from, to) || weight == Hierarchy::kMaxDistance || from == to)
                    return;
                const ShortcutId id = from < to ? core_.find(in_core(from), Direction::forward, in_core(to))
                                                : core_.find(in_core(to), Direction::backward, in_core(from));
                if (!all[id.value].first.valid()) all[id.value] = shifted(halves, below);
            });
            below += part.halves.size();
        }
        return all;
    }

    static Halves shifted(Halves halves, std::size_t by) {
        if (!halves.first.valid()) return halves;
        return {ShortcutId{halves.first.value + by}, static_cast<std::uint32_t>(halves.second + by)};
    }

    /// Frees each part once it is copied.
    void join() {
        const std::vector<Halves> of_core = halves_in_core();
        const auto for_each_in_core = [&](auto emit) {
            for (const auto [upper, weight] : core_.shortcuts.items) emit(Shortcut{in_whole(upper), weight});
        };
        PairArray<Shortcut>::Census census;
        for (const HierarchyPart& part : parts_) std::ranges::for_each(part.shortcuts.items, std::ref(census));
        for_each_in_core(std::ref(census));

        PackedArray<std::uint32_t>::Builder starts;
        PackedArray<Halves, ShortcutId>::Builder halves;
        halves.reserve(census.count);
        const auto add_starts = [&](const PackedArray<std::uint32_t>& own, std::size_t count) {
            for (const std::uint32_t start : own.slice(0, count))
                starts.push_back(static_cast<std::uint32_t>(halves.size() + start));
        };
        hierarchy_.shortcuts.items = PairArray<Shortcut>::pack(census, [&](auto emit) {
            for (HierarchyPart& part : parts_) {
                add_starts(part.shortcuts.first, part.shortcuts.size());
                const std::size_t below = halves.size();
                for (const Halves own : part.halves) halves.push_back(shifted(own, below));
                std::ranges::for_each(part.shortcuts.items, emit);
                part = {};
            }
            for_each_in_core(emit);
        });
        add_starts(core_.shortcuts.first, core_.shortcuts.first.size());
        for (const Halves own : of_core) halves.push_back(own);
        hierarchy_.shortcuts.first = std::move(starts).finish();
        hierarchy_.halves = std::move(halves).finish();
    }

    const Graph& graph_;
    const CchTopology& ranked_;
    const StoredWeights& weights_;
    Hierarchy hierarchy_;
    Rank core_start_;
    std::size_t core_size_;
    std::vector<HierarchyPart> parts_;
    Hierarchy core_;  ///< Its ranks count from 0.
};

}  // namespace

Hierarchy contract(const Graph& graph, const CchTopology& ranked, const StoredWeights& weights,
                   const std::function<void()>& release) {
    return WeightedContraction{graph, ranked, weights}.run(release);
}

}  // namespace chemin
