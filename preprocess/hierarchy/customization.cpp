#include "preprocess/hierarchy/customization.hpp"

#include <bit>
#include <cassert>
#include <utility>

#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/customizer.hpp"
#include "support/parallel.hpp"
#include "support/work_limit.hpp"

namespace chemin {

Hierarchy customize(const CchTopology& topology, const StoredWeights& weights, std::size_t threads, Pages pages) {
    assert(weights.of_vertex.size() == topology.shape.size());
    assert(topology.sources);
    const Hierarchy& shape = topology.shape;
    const AlignedBuffer<Shortcut> shortcuts{topology.upper_ends.size(), pages};
    const AlignedBuffer<Halves> halves{topology.upper_ends.size(), pages};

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
        Customizer customizer{topology, weights, shortcuts.items, halves.items};
        for (std::size_t task = 0; (task = next()) < tasks.size();) {
            WorkLimit::before_long_work();
            const auto [first, last] = tasks[task];
            customizer.weigh(first, last);
            for (Rank rank = shape.parents[Rank{last.value - 1}];
                 rank.valid() && --children_left[rank.value - core.value] == 0; rank = shape.parents[rank])
                customizer.weigh(rank);
        }
    });

    Hierarchy hierarchy = shape;
    hierarchy.shortcuts.items = Array{shortcuts};
    hierarchy.halves = halves;
    add_core_table(hierarchy, threads, pages);
    return hierarchy;
}

}  // namespace chemin
