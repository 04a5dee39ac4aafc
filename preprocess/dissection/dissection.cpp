#include "preprocess/dissection/dissection.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_for.h>
#include <boost/pending/disjoint_sets.hpp>

#include "preprocess/dissection/inertial_flow.hpp"

namespace chemin {
namespace {

using Edge = DissectionCell::Edge;
using Order = std::vector<VertexId>;

/// The connected parts of a cell that have edges. `lone(node)` hears of the other nodes.
std::vector<DissectionCell> connected_parts(const DissectionCell& cell, auto lone) {
    boost::disjoint_sets_with_storage<> sets{cell.nodes.size()};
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
    IdVector<NodeId, NodeId> renamed(cell.nodes.size());
    for (const NodeId node : cell.nodes.ids()) {
        has_edge[node] ? void(renamed[node] = part_of(node).nodes.add(cell.nodes[node])) : lone(node);
    }
    for (const Edge& edge : cell.edges)
        part_of(edge.from).edges.push_back({renamed[edge.from], renamed[edge.to], edge.name, edge.capacity});
    return parts;
}

class Dissector {
public:
    explicit Dissector(const Network& network) : network_{network} {}

    Order run() const {
        Order order;
        order_parts(network_.roads ? junction_graph(order) : plain_graph(), {}, order);
        return order;
    }

private:
    void add_vertices(DirectedEdge directed, Order& order) const {
        for (const VertexId vertex : network_.roads->vertices(directed)) order.push_back(vertex);
    }

    /// A loop parts nothing, so it goes straight into `order`.
    DissectionCell junction_graph(Order& order) const {
        const Roads& roads = *network_.roads;
        DissectionCell cell;
        cell.nodes.resize(roads.exits.size());
        for (const EdgeId edge : roads.edges.ids()) {
            const DirectedEdge directed{edge, Direction::forward};
            const bool is_loop = roads.start(directed) == roads.end(directed);
            int capacity = 0;
            for (const DirectedEdge arc : {directed, directed.reversed()}) {
                cell.nodes[NodeId{roads.start(arc).value}].place = roads.start_point(arc);
                capacity += static_cast<int>(roads.is_open(arc));
                if (is_loop) add_vertices(arc, order);
            }
            if (!is_loop)
                cell.edges.push_back({NodeId{roads.start(directed).value}, NodeId{roads.end(directed).value},
                                      edge.value, std::max(capacity, 1)});
        }
        return cell;
    }

    DissectionCell plain_graph() const {
        const Graph& graph = network_.graph;
        DissectionCell cell;
        for (const VertexId tail : graph.vertices()) {
            cell.nodes.push_back({tail.value, network_.places.empty() ? Coordinate{} : network_.places[tail]});
            for (const Arc& arc : graph.out[tail]) {
                const bool is_second =
                    arc.other <= tail && std::ranges::binary_search(graph.out[arc.other], tail, {}, &Arc::other);
                if (!is_second) cell.edges.push_back({NodeId{tail.value}, NodeId{arc.other.value}, 0, 1});
            }
        }
        return cell;
    }

    /// Appends the order of all but the nodes `taken`, which have no edges left.
    void order_parts(DissectionCell cell, const IdVector<NodeId, bool>& taken, Order& order) const {
        constexpr std::size_t kWorthTasks = 500;
        const bool is_large = cell.nodes.size() > kWorthTasks;
        std::vector<DissectionCell> parts = connected_parts(cell, [&](NodeId node) {
            if (!network_.roads && (taken.empty() || !taken[node])) order.emplace_back(cell.nodes[node].name);
        });
        cell = {};
        if (!is_large) {
            for (DissectionCell& part : parts) order_connected(std::move(part), order);
            return;
        }
        std::vector<Order> orders(parts.size());
        tbb::parallel_for(std::size_t{0}, parts.size(),
                          [&](std::size_t i) { order_connected(std::move(parts[i]), orders[i]); });
        for (const Order& own : orders) order.insert(order.end(), own.begin(), own.end());
    }

    void order_connected(DissectionCell cell, Order& order) const {
        const IdVector<NodeId, std::uint8_t> sides = bisect(cell, !network_.places.empty());
        const auto uncut = std::stable_partition(cell.edges.begin(), cell.edges.end(),
                                                 [&](const Edge& edge) { return sides[edge.from] != sides[edge.to]; });
        const std::span<const Edge> cut{cell.edges.begin(), uncut};
        IdVector<NodeId, bool> taken(cell.nodes.size());
        const Order separator = network_.roads ? crossing_roads(cut, sides) : covering_nodes(cell, cut, sides, taken);
        std::erase_if(cell.edges, [&](const Edge& edge) {
            return sides[edge.from] != sides[edge.to] || taken[edge.from] || taken[edge.to];
        });
        order_parts(std::move(cell), taken, order);
        order.insert(order.end(), separator.begin(), separator.end());
    }

    /// First all that cross one way: no path below leads from one of them to another, which saves their shortcuts.
    Order crossing_roads(std::span<const Edge> cut, const IdVector<NodeId, std::uint8_t>& sides) const {
        Order separator;
        for (const int side : {0, 1}) {
            for (const Edge& edge : cut)
                add_vertices({EdgeId{edge.name}, sides[edge.from] == side ? Direction::forward : Direction::backward},
                             separator);
        }
        return separator;
    }

    /// One end of each cut edge: that with more of them, or else that on the larger side.
    static Order covering_nodes(const DissectionCell& cell, std::span<const Edge> cut,
                                const IdVector<NodeId, std::uint8_t>& sides, IdVector<NodeId, bool>& taken) {
        const int larger = 2 * std::ranges::count(sides, 1) > std::ssize(sides) ? 1 : 0;
        IdVector<NodeId, int> cut_edges_at(cell.nodes.size());
        for (const Edge& edge : cut) {
            ++cut_edges_at[edge.from];
            ++cut_edges_at[edge.to];
        }
        Order separator;
        for (const Edge& edge : cut) {
            if (taken[edge.from] || taken[edge.to]) continue;
            const NodeId node = std::ranges::max(edge.from, edge.to, {}, [&](NodeId end) {
                return std::pair{cut_edges_at[end], sides[end] == larger};
            });
            taken[node] = true;
            separator.emplace_back(cell.nodes[node].name);
        }
        return separator;
    }

    const Network& network_;
};

}  // namespace

std::vector<VertexId> dissect(const Network& network) { return Dissector{network}.run(); }

}  // namespace chemin
