#pragma once

#include "preprocess/hierarchy/contraction.hpp"
#include "support/parallel.hpp"

namespace chemin {

/// Gives each shortcut the weight of the shortest path between its ends through lower ranks, and fills the core's
/// table. `topology` and `weights` must belong to the same graph.
Hierarchy customize(const CchTopology& topology, const StoredWeights& weights, std::size_t threads = thread_count(),
                    Pages pages = Pages::huge);

}  // namespace chemin
