#include "import/negative_arcs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <boost/graph/bellman_ford_shortest_paths.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace chemin {
namespace {

using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, SignedLink,
                                                      boost::no_property, std::uint32_t, std::uint32_t>;

/// Throws `Error` if Bellman-Ford's parent pointers contain a cycle. Any such cycle is negative.
void refuse_cycle(std::span<const std::uint32_t> parents, std::string_view source) {
    constexpr std::size_t kMaxShown = 50;
    std::vector<std::uint32_t> walk_of(parents.size(), VertexId::kNone);
    for (std::uint32_t start = 0; start < parents.size(); ++start) {
        std::uint32_t vertex = start;
        for (; vertex != VertexId::kNone && walk_of[vertex] == VertexId::kNone; vertex = parents[vertex])
            walk_of[vertex] = start;
        if (vertex == VertexId::kNone || walk_of[vertex] != start) continue;

        std::vector<std::uint32_t> cycle{vertex + 1};
        for (std::uint32_t other = parents[vertex]; other != vertex; other = parents[other]) cycle.push_back(other + 1);
        std::ranges::reverse(cycle);
        std::rotate(cycle.begin(), std::ranges::min_element(cycle), cycle.end());
        throw Error{fmt::format("{}: the graph has a negative cycle, and so no shortest paths: {} -> {}{}", source,
                                fmt::join(std::span{cycle}.first(std::min(cycle.size(), kMaxShown)), " -> "),
                                cycle.size() > kMaxShown ? "... -> " : "", cycle.front())};
    }
}

/// Checks for a negative cycle as the search goes. Bellman-Ford alone would need one pass per vertex to report it.
struct NegativeCycleDetector : boost::default_bellman_visitor {
    std::span<const std::uint32_t> parents;
    std::string_view source;
    std::size_t relaxed = 0;

    void edge_relaxed(BoostGraph::edge_descriptor /*arc*/, const BoostGraph& /*graph*/) {
        if (++relaxed % parents.size() == 0) refuse_cycle(parents, source);
    }
};

/// Johnson's potentials: the distances from a virtual source that has an arc of weight zero to every vertex.
std::vector<Cost> find_potentials(std::size_t vertex_count, std::span<const SignedLink> links,
                                  std::string_view source) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (const SignedLink& link : links) pairs.emplace_back(link.tail.value, link.head.value);
    BoostGraph graph{boost::edges_are_unsorted_multi_pass, pairs.begin(), pairs.end(), links.begin(),
                     static_cast<std::uint32_t>(vertex_count)};
    std::vector<Cost> distances(vertex_count);
    std::vector<std::uint32_t> parents(vertex_count, VertexId::kNone);
    const bool has_settled = boost::bellman_ford_shortest_paths(
        graph, vertex_count, get(&SignedLink::cost, graph), parents.data(), distances.data(), std::plus<Cost>{},
        std::less<Cost>{}, NegativeCycleDetector{{}, parents, source});
    if (!has_settled) refuse_cycle(parents, source);
    return distances;
}

}  // namespace

void set_signed_graph(Network& network, std::size_t vertex_count, std::vector<SignedLink> links,
                      std::string_view source) {
    if (std::ranges::any_of(links, [](const SignedLink& link) { return link.cost < 0; }))
        network.reweighting = {find_potentials(vertex_count, links, source)};
    std::vector<Link> stored;
    stored.reserve(links.size());
    for (const auto& [tail, head, cost] : std::exchange(links, {})) {
        const Cost weight = cost + (network.reweighting ? network.reweighting->surplus(tail, head) : 0);
        if (!std::in_range<Weight>(weight))
            throw Error{fmt::format("{}: reweighted, the arc from {} to {} does not fit 32 bits", source,
                                    tail.value + 1, head.value + 1)};
        stored.push_back({tail, head, static_cast<Weight>(weight)});
    }
    network.graph = Graph::from_links(vertex_count, std::move(stored));
}

}  // namespace chemin
