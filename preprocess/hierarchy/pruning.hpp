#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Drops the shortcuts that are longer than the shortest path between their ends. What is left is a contraction
/// hierarchy for these weights alone, as if it had been built with a perfect witness search.
///
/// `hierarchy` must have all shortcuts of `topology` with their weights, and its core's table. `topology` is taken
/// over, so that its memory can be freed halfway. It needs no sources or upper ends.
void prune(CchTopology topology, Hierarchy& hierarchy);

}  // namespace chemin
