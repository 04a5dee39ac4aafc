#include "graph/algorithms/graph_layout.hpp"

#include <numeric>

namespace chemin {
namespace {

using Column = std::vector<double>;

double inner(const Column& a, const Column& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

void add_multiple(Column& sum, const Column& more, double factor) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * more[i];
}

/// Along arcs in either direction. What cannot be reached counts as just beyond the farthest that can.
Column hops_from(const Graph& graph, VertexId pivot) {
    Column hops(graph.vertex_count(), -1);
    hops[pivot.value] = 0;
    std::vector<VertexId> queue{pivot};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Direction direction : kDirections) {
            for (const Arc arc : graph.arcs(queue[i], direction)) {
                if (hops[arc.other.value] >= 0) continue;
                hops[arc.other.value] = hops[queue[i].value] + 1;
                queue.push_back(arc.other);
            }
        }
    }
    std::ranges::replace(hops, -1.0, hops[queue.back().value] + 1);
    return hops;
}

/// The squared distances from pivots that lie far apart, less the means of their rows and of their columns.
std::vector<Column> centred_distances(const Graph& graph) {
    const std::size_t count = std::min<std::size_t>(graph.vertex_count(), 40);
    std::vector<Column> columns;
    Column nearest(graph.vertex_count(), HUGE_VAL);
    Column row_means(graph.vertex_count());
    while (columns.size() < count) {
        Column& column =
            columns.emplace_back(hops_from(graph, VertexId{std::ranges::max_element(nearest) - nearest.begin()}));
        std::ranges::transform(nearest, column, nearest.begin(), std::ranges::min);
        const double mean = inner(column, column) / static_cast<double>(column.size());
        for (double& value : column) value = value * value - mean;
        add_multiple(row_means, column, 1.0 / static_cast<double>(count));
    }
    for (Column& column : columns) add_multiple(column, row_means, -1);
    return columns;
}

/// Takes the first principal component out of the columns, by power iteration, and returns it.
Column take_main_axis(std::vector<Column>& columns) {
    Column axis = *std::ranges::max_element(columns, {}, [](const Column& column) { return inner(column, column); });
    double spread = 0;
    for (int round = 0; round < 50; ++round) {
        Column next(axis.size());
        for (const Column& column : columns) add_multiple(next, column, inner(column, axis));
        spread = std::max(std::sqrt(inner(next, next)), 1e-100);
        for (std::size_t i = 0; i < axis.size(); ++i) axis[i] = next[i] / spread;
    }
    for (Column& column : columns) add_multiple(column, axis, -inner(column, axis));
    for (double& value : axis) value *= std::pow(spread, 0.25);
    return axis;
}

}  // namespace

IdVector<VertexId, Vector> lay_out_graph(const Graph& graph) {
    std::vector<Column> columns = centred_distances(graph);
    const Column across = take_main_axis(columns);
    const Column up = take_main_axis(columns);
    IdVector<VertexId, Vector> places;
    for (std::size_t i = 0; i < across.size(); ++i) places.push_back({across[i], up[i]});
    return places;
}

}  // namespace chemin
