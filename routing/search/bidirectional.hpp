#pragma once

#include "graph/search_tree.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// Dijkstra's algorithm from both ends, until the two radii add up to the best meeting.
class Bidirectional {
public:
    /// Infinity if there is no path.
    Cost run(const Graph& graph, const Weights auto& weights, Endpoints ends) {
        best_ = kInfinity;
        for (const Direction direction : kDirections) trees_[direction].reset(graph.vertex_count());
        for (const Seed& source : ends.sources) relax<Direction::forward>(source.vertex, source.cost, {});
        for (const Seed& target : ends.targets) relax<Direction::backward>(target.vertex, target.cost, {});

        for (settled_ = 0; trees_.forward.min_key() + trees_.backward.min_key() < best_; ++settled_) {
            settled_ % 2 == 0 ? step<Direction::forward>(graph, weights) : step<Direction::backward>(graph, weights);
        }
        return best_;
    }

    /// Of the last run, which must have found one.
    void path(std::vector<VertexId>& vertices) const {
        trees_.forward.trace(meeting_, vertices);
        std::ranges::reverse(vertices);
        trees_.backward.trace(trees_.backward.parent(meeting_), vertices);
    }

    const SearchTree& tree(Direction direction) const { return trees_[direction]; }
    std::size_t settled() const { return settled_; }

private:
    template <Direction D>
    void step(const Graph& graph, const Weights auto& weights) {
        const VertexId vertex = trees_[D].settle();
        const Cost cost = trees_[D].cost(vertex);
        for_each_arc<D>(graph, weights, vertex,
                        [&](VertexId other, Cost weight) { relax<D>(other, cost + weight, vertex); });
    }

    template <Direction D>
    void relax(VertexId vertex, Cost cost, VertexId parent) {
        if (cost >= trees_[D].cost(vertex)) return;
        trees_[D].improve(vertex, cost, parent, cost);
        if (const Cost through = cost + trees_[opposite(D)].cost(vertex); through < best_) {
            best_ = through;
            meeting_ = vertex;
        }
    }

    BothWays<SearchTree> trees_;
    Cost best_ = kInfinity;
    VertexId meeting_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
