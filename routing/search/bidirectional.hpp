#pragma once

#include <cassert>

#include "graph/algorithms/search_tree.hpp"
#include "routing/search/endpoints.hpp"

namespace chemin {

/// A potential that serves both directions: it is added to a vertex's forward key, and subtracted from its backward
/// key. Along any path, it must fall by no more than the path's cost plus `slack()`.
template <class S>
concept AveragePotential = requires(const S& potential, VertexId vertex) {
    { potential(vertex) } -> std::same_as<Cost>;
    { potential.slack() } -> std::same_as<Cost>;
};

/// With this potential, `Bidirectional` is Dijkstra's algorithm from both ends.
struct NoAveragePotential {
    Cost operator()(VertexId /*vertex*/) const { return 0; }
    Cost slack() const { return 0; }
};

/// A* from both ends, with an average potential (Ikeda et al., 1994). The two searches take turns, and stop when their
/// least keys add up to the cost of the best path found so far, plus the potential's slack.
class Bidirectional {
public:
    Bidirectional(SearchTree& forward, SearchTree& backward) : forward_{forward}, backward_{backward} {}

    /// Returns the least cost, or infinity if there is no path.
    Cost run(const Graph& graph, const Weights auto& weights, Endpoints ends, const AveragePotential auto& potential) {
        best_ = kInfinity;
        for (const Direction direction : kDirections) tree(direction).reset(graph.vertex_count());
        for (const Seed& source : ends.sources) relax<Direction::forward>(source.vertex, source.cost, {}, potential);
        for (const Seed& target : ends.targets) relax<Direction::backward>(target.vertex, target.cost, {}, potential);

        for (settled_ = 0; may_improve(potential.slack()); ++settled_) {
            settled_ % 2 == 0 ? step<Direction::forward>(graph, weights, potential)
                              : step<Direction::backward>(graph, weights, potential);
        }
        return best_;
    }

    /// Writes the path of the last run, which must have found one, into the empty `vertices`.
    void path(std::vector<VertexId>& vertices) const {
        assert(best_ < kInfinity && vertices.empty());
        forward_.trace(meeting_, vertices);
        std::ranges::reverse(vertices);
        backward_.trace(backward_.parent(meeting_), vertices);
    }

    std::size_t settled() const { return settled_; }

private:
    SearchTree& tree(Direction direction) { return direction == Direction::forward ? forward_ : backward_; }

    bool may_improve(Cost slack) {
        const Cost forward = forward_.min_key();
        const Cost backward = backward_.min_key();
        return std::max(forward, backward) < kInfinity && forward + backward < best_ + slack;
    }

    template <Direction D>
    void step(const Graph& graph, const Weights auto& weights, const AveragePotential auto& potential) {
        const VertexId vertex = tree(D).settle();
        const Cost cost = tree(D).cost(vertex);
        for_each_arc<D>(graph, weights, vertex,
                        [&](VertexId other, Cost weight) { relax<D>(other, cost + weight, vertex, potential); });
    }

    template <Direction D>
    void relax(VertexId vertex, Cost cost, VertexId parent, const AveragePotential auto& potential) {
        if (cost >= tree(D).cost(vertex)) return;
        tree(D).improve(vertex, cost, parent,
                        D == Direction::forward ? cost + potential(vertex) : cost - potential(vertex));
        if (const Cost through = cost + tree(opposite(D)).cost(vertex); through < best_) {
            best_ = through;
            meeting_ = vertex;
        }
    }

    SearchTree& forward_;
    SearchTree& backward_;
    Cost best_ = kInfinity;
    VertexId meeting_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
