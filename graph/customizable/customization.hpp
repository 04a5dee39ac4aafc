#pragma once

#include "graph/network.hpp"
#include "support/parallel.hpp"

namespace chemin {

/// Each is derived on first use, and kept with the network, which must have a dissection.
const Skeleton& skeleton_of(const Network& network);
const Hierarchy& customized_hierarchy(const Network& network, const MetricIndex& index);

/// Gives each shortcut the weight of the shortest path below it.
Hierarchy customize(const Skeleton& skeleton, const Graph& graph, const StoredWeights& weights,
                    std::size_t threads = core_count());

/// All of `customize` but the core's table.
Hierarchy weigh_shortcuts(const Skeleton& skeleton, const Graph& graph, const StoredWeights& weights,
                          std::size_t threads);

}  // namespace chemin
