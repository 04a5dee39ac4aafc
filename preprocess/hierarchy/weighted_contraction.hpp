#pragma once

#include <functional>

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Contracts a graph under one set of weights, and keeps only the shortcuts that they need. `ranked` comes from
/// `rank_vertices`. The result is that of customizing and pruning, in little more memory than it takes itself.
/// From time to time, `release` may free what has been read of the graph.
Hierarchy contract(const Graph& graph, const CchTopology& ranked, const StoredWeights& weights,
                   const std::function<void()>& release);

}  // namespace chemin
