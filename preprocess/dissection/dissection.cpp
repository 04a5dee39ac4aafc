#include "preprocess/dissection/dissection.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_for.h>

#include "preprocess/dissection/greedy_order.hpp"
#include "preprocess/dissection/inertial_flow.hpp"
#include "preprocess/dissection/peeling.hpp"
#include "support/disjoint_sets.hpp"
#include "support/work_limit.hpp"

namespace chemin {
namespace {

using Edge = DissectionCell::Edge;
using Order = std::vector<VertexId>;

/// Splits a cell into its connected parts. A node without edges joins no part, and is passed to `on_isolated`.
std::vector<DissectionCell> connected_parts(const DissectionCell& cell, auto on_isolated) {
    DisjointSets sets{cell.nodes.size()};
    IdVector<NodeId, bool> has_edge(cell.nodes.size());
    for (const Edge& edge : cell.edges) {
        sets.union_set(index_of(edge.from), index_of(edge.to));
        has_edge[edge.from] = has_edge[edge.to] = true;
    }
    std::vector<DissectionCell> parts;
    std::vector<std::uint32_t> part_of_set(cell.nodes.size(), NodeId::kNone);
    const auto part_of = [&](NodeId node) -> DissectionCell& {
        std::uint32_t& part = part_of_set[sets.find_set(index_of(node))];
        if (part != NodeId::kNone) return parts[part];
        part = static_cast<std::uint32_t>(parts.size());
        return parts.emplace_back();
    };
    IdVector<NodeId, NodeId> id_in_part(cell.nodes.size());
    for (const NodeId node : cell.nodes.ids()) {
        has_edge[node] ? void(id_in_part[node] = part_of(node).nodes.add(cell.nodes[node])) : on_isolated(node);
    }
    for (const Edge& edge : cell.edges)
        part_of(edge.from).edges.push_back({id_in_part[edge.from], id_in_part[edge.to], edge.road_edge, edge.capacity});
    return parts;
}

class Dissector {
public:
    explicit Dissector(const Network& network) : network_{network} {}

    Order run() const {
        Order order;
        DissectionCell whole = network_.roads ? junction_graph(order) : plain_graph();
        IdVector<NodeId, bool> is_ordered(whole.nodes.size());
        peel(whole, !network_.roads, [&](NodeId node, const Edge& edge) {
            if (network_.roads) {
                for (const Direction direction : kDirections) add_vertices({EdgeId{edge.road_edge}, direction}, order);
            } else if (node.valid()) {
                is_ordered[node] = true;
                order.emplace_back(whole.nodes[node].vertex);
            }
        });
        order_parts(std::move(whole), is_ordered, order);
        return order;
    }

private:
    void add_vertices(DirectedEdge directed, Order& order) const {
        for (const VertexId vertex : network_.roads->vertices(directed)) order.push_back(vertex);
    }

    /// The junctions, joined by the roads between them. A dense square has no small cut, so all its junctions are one
    /// node. A road from a node to itself separates nothing, so its vertices go straight into the empty `order`.
    DissectionCell junction_graph(Order& order) const {
        const Roads& roads = *network_.roads;
        DisjointSets squares{roads.squares ? roads.exits.size() : 0};
        for (const EdgeId edge : IdRange<EdgeId>{roads.squares ? roads.edges.size() : 0}) {
            const DirectedEdge directed{edge, Direction::forward};
            if (roads.is_chord(directed) && roads.is_crowded(roads.start(directed)) &&
                roads.is_crowded(roads.end(directed)))
                squares.union_set(index_of(roads.start(directed)), index_of(roads.end(directed)));
        }
        const auto node_at_start = [&](DirectedEdge directed) {
            const std::size_t junction = index_of(roads.start(directed));
            return NodeId{roads.squares ? squares.find_set(junction) : junction};
        };

        DissectionCell cell;
        cell.nodes.resize(roads.exits.size());
        cell.edges.reserve(roads.edges.size());
        for (const EdgeId edge : roads.edges.ids()) {
            const DirectedEdge directed{edge, Direction::forward};
            const NodeId from = node_at_start(directed);
            const NodeId to = node_at_start(directed.reversed());
            int capacity = 0;
            for (const DirectedEdge arc : {directed, directed.reversed()}) {
                cell.nodes[node_at_start(arc)].place = roads.start_point(arc);
                capacity += static_cast<int>(roads.is_open(arc));
                if (from == to) add_vertices(arc, order);
            }
            if (from != to) cell.edges.push_back({from, to, edge.value, std::max(capacity, 1)});
        }
        if (roads.squares) order_greedily(network_.graph, order);
        return cell;
    }

    /// The graph without directions: two opposite arcs become one edge.
    DissectionCell plain_graph() const {
        const Graph& graph = network_.graph;
        DissectionCell cell;
        for (const VertexId tail : graph.vertices()) {
            cell.nodes.push_back({tail.value, network_.places.empty() ? Coordinate{} : network_.places[tail]});
            for (const Arc& arc : graph.out[tail]) {
                const bool is_duplicate =
                    arc.other <= tail && std::ranges::binary_search(graph.out[arc.other], tail, {}, &Arc::other);
                if (!is_duplicate) cell.edges.push_back({NodeId{tail.value}, NodeId{arc.other.value}, 0, 1});
            }
        }
        return cell;
    }

    /// Orders each connected part of `cell`, and appends the results to `order`. It skips the nodes that have lost
    /// their edges because the caller orders them.
    void order_parts(DissectionCell cell, const IdVector<NodeId, bool>& is_skipped, Order& order) const {
        constexpr std::size_t kLargeCell = 500;
        const bool is_large = cell.nodes.size() > kLargeCell;
        std::vector<DissectionCell> parts = connected_parts(cell, [&](NodeId node) {
            if (!network_.roads && !is_skipped[node]) order.emplace_back(cell.nodes[node].vertex);
        });
        cell = {};
        if (!is_large) {
            for (DissectionCell& part : parts) order_connected(std::move(part), order);
            return;
        }
        std::vector<Order> orders(parts.size());
        tbb::parallel_for(std::size_t{0}, parts.size(),
                          [&](std::size_t i) { order_connected(std::move(parts[i]), orders[i]); });
        for (const Order& part_order : orders) order.insert(order.end(), part_order.begin(), part_order.end());
    }

    /// Cuts a connected cell in two, and appends the order of both sides and then the separator.
    void order_connected(DissectionCell cell, Order& order) const {
        WorkLimit::spend(cell.nodes.size());
        const IdVector<NodeId, std::uint8_t> sides = bisect(cell, network_.has_places());
        const auto uncut = std::stable_partition(cell.edges.begin(), cell.edges.end(),
                                                 [&](const Edge& edge) { return sides[edge.from] != sides[edge.to]; });
        const std::span<const Edge> cut{cell.edges.begin(), uncut};
        IdVector<NodeId, bool> in_separator(cell.nodes.size());
        const Order separator =
            network_.roads ? crossing_roads(cut, sides) : vertex_cover(cell, cut, sides, in_separator);
        std::erase_if(cell.edges, [&](const Edge& edge) {
            return sides[edge.from] != sides[edge.to] || in_separator[edge.from] || in_separator[edge.to];
        });
        order_parts(std::move(cell), in_separator, order);
        order.insert(order.end(), separator.begin(), separator.end());
    }

    /// The separator on roads: the vertices of the cut edges, grouped by the direction in which they cross the cut. No
    /// path through lower ranks joins two vertices of the first group, so they need no shortcuts between them.
    Order crossing_roads(std::span<const Edge> cut, const IdVector<NodeId, std::uint8_t>& sides) const {
        Order separator;
        for (const int side : {0, 1}) {
            for (const Edge& edge : cut)
                add_vertices(
                    {EdgeId{edge.road_edge}, sides[edge.from] == side ? Direction::forward : Direction::backward},
                    separator);
        }
        return separator;
    }

    /// The separator on a plain graph: one end of each cut edge. It prefers the end with more cut edges, and then the
    /// end on the larger side.
    static Order vertex_cover(const DissectionCell& cell, std::span<const Edge> cut,
                              const IdVector<NodeId, std::uint8_t>& sides, IdVector<NodeId, bool>& in_separator) {
        const int larger = 2 * std::ranges::count(sides, 1) > std::ssize(sides) ? 1 : 0;
        IdVector<NodeId, int> cut_edges_at(cell.nodes.size());
        for (const Edge& edge : cut) {
            ++cut_edges_at[edge.from];
            ++cut_edges_at[edge.to];
        }
        Order separator;
        for (const Edge& edge : cut) {
            if (in_separator[edge.from] || in_separator[edge.to]) continue;
            const NodeId node = std::ranges::max(edge.from, edge.to, {}, [&](NodeId end) {
                return std::pair{cut_edges_at[end], sides[end] == larger};
            });
            in_separator[node] = true;
            separator.emplace_back(cell.nodes[node].vertex);
        }
        return separator;
    }

    const Network& network_;
};

}  // namespace

std::vector<VertexId> dissect(const Network& network) { return Dissector{network}.run(); }

}  // namespace chemin
