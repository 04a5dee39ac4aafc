#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Drops the shortcuts that are longer than the shortest path between their ends. What is left is a contraction
/// hierarchy for these weights alone, as if it had been built with a perfect witness search.
///
/// `hierarchy` must have been customized from `topology`, have its core's table, and not have been pruned before.
void prune(const CchTopology& topology, Hierarchy& hierarchy);

}  // namespace chemin
