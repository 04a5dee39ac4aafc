#include "preprocess/dissection/greedy_order.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

namespace chemin {

void order_greedily(const Graph& graph, std::span<VertexId> vertices) {
    using Neighbours = BothWays<std::vector<VertexId>>;  // Each list is sorted.
    std::unordered_map<std::uint32_t, Neighbours> remaining;
    std::set<std::pair<std::size_t, VertexId>> queue;
    const auto key_of = [&](VertexId vertex) {
        const Neighbours& neighbours = remaining.at(vertex.value);
        return std::pair{neighbours.forward.size() * neighbours.backward.size(), vertex};
    };
    for (const VertexId vertex : vertices) {
        Neighbours& own = remaining[vertex.value];
        for (const Direction direction : kDirections) {
            for (const Arc arc : graph.arcs(vertex, direction)) own[direction].push_back(arc.other);
            std::erase(own[direction], vertex);
        }
        queue.insert(key_of(vertex));
    }

    std::vector<VertexId> joined;
    for (VertexId& next : vertices) {
        next = queue.extract(queue.begin()).value().second;
        const Neighbours own = std::move(remaining.extract(next.value).mapped());
        for (const Direction direction : kDirections) {
            for (const VertexId neighbour : own[opposite(direction)]) {
                const auto found = remaining.find(neighbour.value);
                if (found == remaining.end()) continue;
                queue.erase(key_of(neighbour));
                joined.clear();
                std::ranges::set_union(found->second[direction], own[direction], std::back_inserter(joined));
                std::erase_if(joined, [&](VertexId other) { return other == next || other == neighbour; });
                found->second[direction] = joined;
                queue.insert(key_of(neighbour));
            }
        }
    }
}

}  // namespace chemin
