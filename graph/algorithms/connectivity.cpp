#include "graph/algorithms/connectivity.hpp"

#include <cassert>

namespace chemin {

// Tarjan's algorithm with one number for each vertex (Pearce, "A space-efficient algorithm for finding strongly
// connected components", 2016). Boost.Graph's needs a copy of the graph, and would set the peak of an import's memory.
Partition strong_components(const Graph& graph, const VertexSet& usable) {
    struct Visit {
        VertexId vertex;
        std::uint32_t next_arc;
        std::uint32_t order;
    };
    // 0 before a visit; then the earliest visit that the vertex is known to reach; at last its component, inverted.
    IdVector<VertexId, ComponentId> numbers(graph.vertex_count(), ComponentId{0});
    std::vector<Visit> path;
    std::vector<VertexId> unassigned;
    path.reserve(numbers.size());
    unassigned.reserve(numbers.size());
    std::uint32_t visits = 0;
    std::uint32_t count = 0;
    const auto enter = [&](VertexId vertex) {
        numbers[vertex].value = ++visits;
        path.push_back({vertex, graph.out.first[vertex.value + (usable[vertex] ? 0 : 1)], visits});
    };
    for (const VertexId root : graph.vertices()) {
        if (numbers[root].value == 0) enter(root);
        while (!path.empty()) {
            auto& [vertex, next_arc, order] = path.back();
            if (next_arc < graph.out.first[vertex.value + 1]) {
                const VertexId head = graph.out.items[next_arc].other;
                if (numbers[head].value == 0) {
                    enter(head);
                } else {
                    numbers[vertex] = std::min(numbers[vertex], numbers[head]);
                    ++next_arc;
                }
                continue;
            }
            unassigned.push_back(vertex);
            if (numbers[vertex].value == order) {
                for (; !unassigned.empty() && numbers[unassigned.back()].value >= order; unassigned.pop_back())
                    numbers[unassigned.back()].value = ~count;
                ++count;
            }
            path.pop_back();
        }
    }
    for (ComponentId& number : numbers) number.value = ~number.value;
    return {std::move(numbers), count};
}

Partition weak_components(const Graph& graph, const VertexSet& usable) {
    Partition partition{IdVector<VertexId, ComponentId>(graph.vertex_count())};
    std::vector<VertexId> stack;
    const auto reach = [&](VertexId vertex) {
        if (partition.of[vertex].valid()) return;
        partition.of[vertex] = ComponentId{partition.count};
        stack.push_back(vertex);
    };
    for (const VertexId root : graph.vertices()) {
        if (partition.of[root].valid()) continue;
        for (reach(root); !stack.empty();) {
            const VertexId vertex = stack.back();
            stack.pop_back();
            for (const Direction direction : kDirections) {
                for (const Arc arc : graph.arcs(vertex, direction)) {
                    if (usable[vertex] && usable[arc.other]) reach(arc.other);
                }
            }
        }
        ++partition.count;
    }
    return partition;
}

IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 const std::function<std::int64_t(VertexId)>& size_of) {
    assert(groups.of.size() == parts.of.size());
    IdVector<ComponentId, std::int64_t> totals(parts.count);
    for (const VertexId vertex : parts.of.ids()) totals[parts.of[vertex]] += size_of(vertex);

    IdVector<ComponentId, ComponentId> largest(groups.count);
    for (const VertexId vertex : parts.of.ids()) {
        ComponentId& best = largest[groups.of[vertex]];
        if (!best.valid() || totals[parts.of[vertex]] > totals[best]) best = parts.of[vertex];
    }
    return largest;
}

Components find_components(const Graph& graph, const VertexSet& usable) {
    Partition strong = strong_components(graph, usable);
    std::vector<Link> links;
    for (const VertexId tail : graph.vertices()) {
        for (const Arc& arc : graph.out[tail]) {
            if (usable[tail] && strong.of[tail] != strong.of[arc.other])
                links.push_back({strong.of[tail], strong.of[arc.other]});
        }
    }
    return {std::move(strong.of), Graph::from_links(strong.count, std::move(links))};
}

}  // namespace chemin
