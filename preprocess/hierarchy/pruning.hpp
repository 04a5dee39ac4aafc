#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"
#include "preprocess/hierarchy/hierarchy_part.hpp"

namespace chemin {

/// Drops the shortcuts that are longer than the shortest path between their ends. What is left is a contraction
/// hierarchy for these weights alone, as if it had been built with a perfect witness search.
///
/// `hierarchy` must have all shortcuts of `topology` with their weights, and its core's table.
void prune(const CchTopology& topology, Hierarchy& hierarchy);

/// The same for a part that holds whole subtrees, or the core. `ranked` needs no shortcuts, and `hierarchy` only its
/// elimination tree and its core's table.
void prune(const CchTopology& ranked, const Hierarchy& hierarchy, HierarchyPart& part);

}  // namespace chemin
