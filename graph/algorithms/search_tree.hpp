#pragma once

#include <cassert>
#include <vector>

#include "graph/graph.hpp"
#include "support/min_heap.hpp"
#include "support/work_limit.hpp"

namespace chemin {

/// The labels and the queue of a Dijkstra-like search. Labels carry a timestamp, so a reset need not clear them.
class SearchTree {
public:
    /// Must be called before each search.
    void reset(std::size_t vertex_count) {
        queue_.clear();
        stamp_ += 2;
        if (labels_.size() < vertex_count || stamp_ == 0) {
            labels_.assign(vertex_count, {});
            stamp_ = 2;
        }
    }

    /// Infinity if this search has not reached the vertex.
    Cost cost(VertexId vertex) const { return labels_[vertex].stamp >= stamp_ ? labels_[vertex].cost : kInfinity; }
    /// Meaningful only for a vertex that this search has reached. Invalid for a root.
    VertexId parent(VertexId vertex) const { return labels_[vertex].parent; }

    /// Queues `vertex` under `key`, even if it was settled before. `cost` must be below its current cost.
    void improve(VertexId vertex, Cost cost, VertexId parent, Cost key) {
        assert(cost < this->cost(vertex));
        labels_[vertex] = {cost, parent, stamp_};
        queue_.push({key, vertex});
    }

    void relax(VertexId vertex, Cost offered, VertexId parent) {
        if (offered < cost(vertex)) improve(vertex, offered, parent, offered);
    }

    /// The least key of an unsettled vertex, or infinity.
    Cost min_key() {
        while (!queue_.empty() && labels_[queue_.top().vertex].stamp != stamp_) queue_.pop();
        return queue_.empty() ? kInfinity : queue_.top().key;
    }

    /// Removes the vertex with the least key from the queue. Call `min_key` first, which discards stale entries; it
    /// must have found a vertex.
    VertexId settle() {
        assert(!queue_.empty() && labels_[queue_.top().vertex].stamp == stamp_);
        WorkLimit::spend();
        const VertexId vertex = queue_.pop().vertex;
        labels_[vertex].stamp = stamp_ + 1;
        return vertex;
    }

    /// Appends the settled vertices. This scans every label, so use it to visualise a search, not inside one.
    void list_settled(std::vector<VertexId>& settled) const {
        for (const VertexId vertex : labels_.ids()) {
            if (labels_[vertex].stamp == stamp_ + 1) settled.push_back(vertex);
        }
    }

    /// Appends `vertex` and its ancestors, up to the root.
    void trace(VertexId vertex, std::vector<VertexId>& path) const {
        for (; vertex.valid(); vertex = parent(vertex)) path.push_back(vertex);
    }

private:
    struct Label {
        Cost cost = 0;
        VertexId parent;
        std::uint32_t stamp = 0;  ///< `stamp_` while queued, one more once settled, less if from an earlier search.
    };

    struct Entry {
        Cost key;
        VertexId vertex;
    };

    IdVector<VertexId, Label> labels_;
    MinHeap<Entry> queue_;
    std::uint32_t stamp_ = 0;
};

/// A weight function. An arc weighs `passing(tail) + turning(arc)`, where `passing` is infinite for a closed road.
template <class W>
concept Weights = requires(const W& weights, VertexId vertex, const Arc& arc) {
    { weights.passing(vertex) } -> std::same_as<Cost>;
    { weights.turning(arc) } -> std::same_as<Cost>;
};

/// Calls `visit(other, weight)` for the arcs out of `vertex` or, backward, into it.
template <Direction D>
void for_each_arc(const Graph& graph, const Weights auto& weights, VertexId vertex, auto visit) {
    if constexpr (D == Direction::forward) {
        const Cost passing = weights.passing(vertex);
        for (const Arc& arc : graph.out[vertex]) visit(arc.other, passing + weights.turning(arc));
    } else {
        for (const Arc& arc : graph.in[vertex]) visit(arc.other, weights.passing(arc.other) + weights.turning(arc));
    }
}

/// Grows `tree` by Dijkstra's algorithm, and calls `settled(vertex, cost)` for each vertex that costs less than
/// `limit`. The limit is a reference so that `settled` can lower it.
template <Direction D>
void grow(SearchTree& tree, const Graph& graph, const Weights auto& weights, const Cost& limit, auto settled) {
    while (tree.min_key() < limit) {
        const VertexId vertex = tree.settle();
        const Cost cost = tree.cost(vertex);
        settled(vertex, cost);
        for_each_arc<D>(graph, weights, vertex,
                        [&](VertexId other, Cost weight) { tree.relax(other, cost + weight, vertex); });
    }
}

}  // namespace chemin
