#pragma once

#include <cassert>

#include "graph/algorithms/search_tree.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// A lower bound of the cost from a vertex to the end.
template <class P>
concept Potential = requires(P& potential, VertexId vertex) {
    { potential(vertex) } -> std::same_as<Cost>;
};

/// With this potential, A* is Dijkstra's algorithm.
struct NoPotential {
    Cost operator()(VertexId /*vertex*/) const { return 0; }
};

/// A* (Hart, Nilsson and Raphael, 1968): settles vertices in order of cost plus potential. A vertex may be settled
/// again, so the potential need not be consistent. If it overestimates by some factor, the path that is found costs at
/// most that factor times the best.
class AStar {
public:
    explicit AStar(SearchTree& tree) : tree_{tree} {}

    /// Returns the least cost, or infinity if there is no path. After finding the best path, it goes on settling
    /// vertices while their keys are below `horizon`.
    Cost run(const Graph& graph, const Weights auto& weights, Endpoints ends, Potential auto potential,
             Cost horizon = 0) {
        const auto relax = [&](VertexId vertex, Cost cost, VertexId parent) {
            if (cost < tree_.cost(vertex)) tree_.improve(vertex, cost, parent, cost + potential(vertex));
        };
        tree_.reset(graph.vertex_count());
        for (const Seed& source : ends.sources) relax(source.vertex, source.cost, {});

        Cost best = kInfinity;
        for (settled_ = 0; tree_.min_key() < std::max(best, horizon); ++settled_) {
            const VertexId vertex = tree_.settle();
            const Cost cost = tree_.cost(vertex);
            for (const Seed& target : ends.targets) {
                if (target.vertex != vertex || cost + target.cost >= best) continue;
                best = cost + target.cost;
                last_ = vertex;
            }
            for_each_arc<Direction::forward>(graph, weights, vertex,
                                             [&](VertexId head, Cost weight) { relax(head, cost + weight, vertex); });
        }
        return best;
    }

    /// Writes the path of the last run, which must have found one, into the empty `vertices`.
    void path(std::vector<VertexId>& vertices) const {
        assert(last_.valid() && vertices.empty());
        tree_.trace(last_, vertices);
        std::ranges::reverse(vertices);
    }

    std::size_t settled() const { return settled_; }

private:
    SearchTree& tree_;
    VertexId last_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
