#pragma once

#include "graph/search_tree.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// What a vertex adds to its forward key and takes from its backward key. It falls along any path by no more than the
/// path's cost plus `slack()`.
template <class S>
concept Slope = requires(const S& slope, VertexId vertex) {
    { slope(vertex) } -> std::same_as<Cost>;
    { slope.slack() } -> std::same_as<Cost>;
};

/// Makes the search Dijkstra's algorithm from both ends.
struct Level {
    Cost operator()(VertexId /*vertex*/) const { return 0; }
    Cost slack() const { return 0; }
};

/// A* from both ends, until the two radii add up to the best meeting (Ikeda and others, 1994).
class Bidirectional {
public:
    /// Infinity if there is no path.
    Cost run(const Graph& graph, const Weights auto& weights, Endpoints ends, const Slope auto& slope) {
        best_ = kInfinity;
        for (const Direction direction : kDirections) trees_[direction].reset(graph.vertex_count());
        for (const Seed& source : ends.sources) relax<Direction::forward>(source.vertex, source.cost, {}, slope);
        for (const Seed& target : ends.targets) relax<Direction::backward>(target.vertex, target.cost, {}, slope);

        for (settled_ = 0; may_improve(slope.slack()); ++settled_) {
            settled_ % 2 == 0 ? step<Direction::forward>(graph, weights, slope)
                              : step<Direction::backward>(graph, weights, slope);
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
    bool may_improve(Cost slack) {
        const Cost forward = trees_.forward.min_key();
        const Cost backward = trees_.backward.min_key();
        return std::max(forward, backward) < kInfinity && forward + backward < best_ + slack;
    }

    template <Direction D>
    void step(const Graph& graph, const Weights auto& weights, const Slope auto& slope) {
        const VertexId vertex = trees_[D].settle();
        const Cost cost = trees_[D].cost(vertex);
        for_each_arc<D>(graph, weights, vertex,
                        [&](VertexId other, Cost weight) { relax<D>(other, cost + weight, vertex, slope); });
    }

    template <Direction D>
    void relax(VertexId vertex, Cost cost, VertexId parent, const Slope auto& slope) {
        if (cost >= trees_[D].cost(vertex)) return;
        trees_[D].improve(vertex, cost, parent, D == Direction::forward ? cost + slope(vertex) : cost - slope(vertex));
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
