#include "preprocess/dissection/dissection.hpp"

#include <algorithm>
#include <numeric>

#include <tbb/parallel_for.h>
#include <boost/pending/disjoint_sets.hpp>

#include "preprocess/dissection/inertial_flow.hpp"

namespace chemin {
namespace {

using Tie = DissectionCell::Tie;
using Order = std::vector<VertexId>;

/// The connected parts of a cell that have ties. `lone(node)` hears of the other nodes.
std::vector<DissectionCell> connected_parts(const DissectionCell& cell, auto lone) {
    boost::disjoint_sets_with_storage<> sets{cell.nodes.size()};
    IdVector<NodeId, bool> is_tied(cell.nodes.size());
    for (const Tie& tie : cell.ties) {
        sets.union_set(index_of(tie.from), index_of(tie.to));
        is_tied[tie.from] = is_tied[tie.to] = true;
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
        is_tied[node] ? void(renamed[node] = part_of(node).nodes.add(cell.nodes[node])) : lone(node);
    }
    for (const Tie& tie : cell.ties)
        part_of(tie.from).ties.push_back({renamed[tie.from], renamed[tie.to], tie.name, tie.capacity});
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
    void add_vertices(Course course, Order& order) const {
        for (const VertexId vertex : network_.roads->vertices(course)) order.push_back(vertex);
    }

    /// A loop parts nothing, so it goes straight into `order`.
    DissectionCell junction_graph(Order& order) const {
        const Roads& roads = *network_.roads;
        DissectionCell cell;
        cell.nodes.resize(roads.exits.size());
        for (const EdgeId edge : roads.edges.ids()) {
            const Course course{edge, Direction::forward};
            const bool is_loop = roads.start(course) == roads.end(course);
            int capacity = 0;
            for (const Course way : {course, course.reversed()}) {
                cell.nodes[NodeId{roads.start(way).value}].place = roads.start_point(way);
                capacity += static_cast<int>(roads.is_open(way));
                if (is_loop) add_vertices(way, order);
            }
            if (!is_loop)
                cell.ties.push_back({NodeId{roads.start(course).value}, NodeId{roads.end(course).value}, edge.value,
                                     std::max(capacity, 1)});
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
                if (!is_second) cell.ties.push_back({NodeId{tail.value}, NodeId{arc.other.value}, 0, 1});
            }
        }
        return cell;
    }

    /// Appends the order of all but the nodes `taken`, which have no ties left.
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
        const auto uncut = std::stable_partition(cell.ties.begin(), cell.ties.end(),
                                                 [&](const Tie& tie) { return sides[tie.from] != sides[tie.to]; });
        const std::span<const Tie> cut{cell.ties.begin(), uncut};
        IdVector<NodeId, bool> taken(cell.nodes.size());
        const Order separator = network_.roads ? crossing_roads(cut, sides) : covering_nodes(cell, cut, sides, taken);
        std::erase_if(cell.ties, [&](const Tie& tie) {
            return sides[tie.from] != sides[tie.to] || taken[tie.from] || taken[tie.to];
        });
        order_parts(std::move(cell), taken, order);
        order.insert(order.end(), separator.begin(), separator.end());
    }

    /// First all that cross one way: no path below leads from one of them to another, which saves their shortcuts.
    Order crossing_roads(std::span<const Tie> cut, const IdVector<NodeId, std::uint8_t>& sides) const {
        Order separator;
        for (const int side : {0, 1}) {
            for (const Tie& tie : cut)
                add_vertices({EdgeId{tie.name}, sides[tie.from] == side ? Direction::forward : Direction::backward},
                             separator);
        }
        return separator;
    }

    /// One end of each cut tie: that with more of them, or else that on the larger side.
    static Order covering_nodes(const DissectionCell& cell, std::span<const Tie> cut,
                                const IdVector<NodeId, std::uint8_t>& sides, IdVector<NodeId, bool>& taken) {
        const int larger = 2 * std::ranges::count(sides, 1) > std::ssize(sides) ? 1 : 0;
        IdVector<NodeId, int> ties_at(cell.nodes.size());
        for (const Tie& tie : cut) {
            ++ties_at[tie.from];
            ++ties_at[tie.to];
        }
        Order separator;
        for (const Tie& tie : cut) {
            if (taken[tie.from] || taken[tie.to]) continue;
            const NodeId node = std::ranges::max(tie.from, tie.to, {}, [&](NodeId end) {
                return std::pair{ties_at[end], sides[end] == larger};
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
