#include "preprocess/contraction/assembly.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "graph/core_table.hpp"

namespace chemin {

Hierarchy assemble_hierarchy(Overlay overlay, std::vector<VertexId> order) {
    Hierarchy hierarchy;
    IdVector<VertexId, Rank> ranks(order.size());
    std::vector<std::uint32_t> first{0};
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        ranks[order[rank]] = Rank{rank};
        for (const Direction direction : kDirections) {
            first.push_back(first.back() + static_cast<std::uint32_t>(overlay[order[rank]][direction].size()));
        }
    }
    hierarchy.rank_of = std::move(ranks);
    hierarchy.vertex_of = std::move(order);

    const auto for_each_bridge = [&](auto visit) {
        tbb::parallel_for(std::size_t{0}, hierarchy.size(), [&](std::size_t rank) {
            const VertexId vertex = hierarchy.vertex_of[Rank{rank}];
            std::size_t slot = first[2 * rank];
            for (const Bridge& bridge : overlay[vertex].forward) visit(slot++, vertex, bridge.other, bridge);
            for (const Bridge& bridge : overlay[vertex].backward) visit(slot++, bridge.other, vertex, bridge);
        });
    };

    std::vector<Shortcut> shortcuts(first.back());
    for_each_bridge([&](std::size_t slot, VertexId, VertexId, const Bridge& bridge) {
        shortcuts[slot] = {hierarchy.rank_of[bridge.other], bridge.weight};
    });
    hierarchy.shortcuts = {std::vector{first}, std::move(shortcuts)};

    std::vector<Halves> halves(first.back());
    for_each_bridge([&](std::size_t slot, VertexId tail, VertexId head, const Bridge& bridge) {
        halves[slot] = {{}, head.value};
        if (!bridge.middle.valid()) return;
        const Rank middle = hierarchy.rank_of[bridge.middle];
        halves[slot] = {hierarchy.find(middle, Direction::backward, hierarchy.rank_of[tail]),
                        hierarchy.find(middle, Direction::forward, hierarchy.rank_of[head]).value};
    });
    hierarchy.halves = std::move(halves);
    overlay = {};
    constexpr double kCoreEntriesPerVertex = 8;
    add_core_table(hierarchy, core_size_for(hierarchy.size(), kCoreEntriesPerVertex),
                   tbb::this_task_arena::max_concurrency());
    return hierarchy;
}

}  // namespace chemin
