#include "routing/flow_field.hpp"

#include <algorithm>

#include "graph/algorithms/search_tree.hpp"
#include "graph/weights.hpp"

namespace chemin {

IdVector<VertexId, FlowStep> flow_field(const Graph& graph, VertexId target) {
    IdVector<VertexId, FlowStep> field(graph.vertex_count());
    if (std::ranges::adjacent_find(graph.in.items, std::not_equal_to{}, &Arc::cost) != graph.in.items.end()) {
        SearchTree tree;
        tree.reset(graph.vertex_count());
        tree.relax(target, 0, {});
        grow<Direction::backward>(tree, graph, StoredWeights::on_arcs(graph), kInfinity,
                                  [&](VertexId vertex, Cost cost) {
                                      field[vertex] = {cost, tree.parent(vertex)};
                                  });
        return field;
    }
    // All steps cost the same, so breadth first is in order of cost.
    field[target].cost = 0;
    std::vector<VertexId> queue{target};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Arc& arc : graph.in[queue[i]]) {
            if (field[arc.other].cost < kInfinity) continue;
            field[arc.other] = {field[queue[i]].cost + arc.cost, queue[i]};
            queue.push_back(arc.other);
        }
    }
    return field;
}

}  // namespace chemin
