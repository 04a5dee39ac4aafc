#pragma once

#include "graph/network.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"
#include "support/parallel.hpp"

namespace chemin {

/// Contracts a network, which must have a dissection, for hierarchies that are customized while it is in use.
CchTopology contract_for_customization(const Network& network);

/// Gives each shortcut the weight of the shortest path between its ends through lower ranks, and fills the core's
/// table. `topology` and `weights` must belong to the same graph.
Hierarchy customize(const CchTopology& topology, const StoredWeights& weights, std::size_t threads = core_count(),
                    Pages pages = Pages::huge);

/// The first step of `customize`: weighs the shortcuts, but leaves the core's table empty.
Hierarchy weigh_shortcuts(const CchTopology& topology, const StoredWeights& weights, std::size_t threads,
                          Pages pages = Pages::huge);

}  // namespace chemin
