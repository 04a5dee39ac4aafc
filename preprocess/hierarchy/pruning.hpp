#pragma once

#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Keeps those shortcuts of a customized hierarchy that are shortest paths, which are about half. What is left is a
/// contraction hierarchy with a perfect witness search, for these weights alone.
void prune(const CchTopology& topology, Hierarchy& hierarchy);

}  // namespace chemin
