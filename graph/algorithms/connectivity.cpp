#include "graph/algorithms/connectivity.hpp"

#include <cassert>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

namespace chemin {

Partition strong_components(const Graph& graph) {
    using Csr = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, std::uint32_t, std::uint32_t>;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    pairs.reserve(graph.arc_count());
    for (const VertexId tail : graph.vertices()) {
        for (const Arc& arc : graph.out[tail]) pairs.emplace_back(tail.value, arc.other.value);
    }
    const Csr csr{boost::edges_are_sorted, pairs.begin(), pairs.end(),
                  static_cast<std::uint32_t>(graph.vertex_count())};

    std::vector<std::uint32_t> numbers(graph.vertex_count());
    Partition partition;
    partition.count = boost::strong_components(
        csr, boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, csr)));
    for (const std::uint32_t number : numbers) partition.of.emplace_back(number);
    return partition;
}

Partition weak_components(const Graph& graph) {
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
            for (const Arc& arc : graph.out[vertex]) reach(arc.other);
            for (const Arc& arc : graph.in[vertex]) reach(arc.other);
        }
        ++partition.count;
    }
    return partition;
}

IdVector<ComponentId, ComponentId> largest_parts(const Partition& parts, const Partition& groups,
                                                 std::span<const std::int64_t> sizes) {
    assert(groups.of.size() == parts.of.size() && sizes.size() == parts.of.size());
    IdVector<ComponentId, std::int64_t> totals(parts.count);
    for (const VertexId vertex : parts.of.ids()) totals[parts.of[vertex]] += sizes[vertex.value];

    IdVector<ComponentId, ComponentId> largest(groups.count);
    for (const VertexId vertex : parts.of.ids()) {
        ComponentId& best = largest[groups.of[vertex]];
        if (!best.valid() || totals[parts.of[vertex]] > totals[best]) best = parts.of[vertex];
    }
    return largest;
}

Components find_components(const Graph& graph) {
    Partition strong = strong_components(graph);
    std::vector<Link> links;
    for (const VertexId tail : graph.vertices()) {
        for (const Arc& arc : graph.out[tail]) {
            if (strong.of[tail] != strong.of[arc.other]) links.push_back({strong.of[tail], strong.of[arc.other]});
        }
    }
    return {std::move(strong.of), Graph::from_links(strong.count, std::move(links))};
}

}  // namespace chemin
