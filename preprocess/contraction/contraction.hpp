#pragma once

#include "graph/hierarchy.hpp"
#include "graph/weights.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Builds a contraction hierarchy in parallel. The result does not depend on the number of threads.
Hierarchy contract(const Graph& graph, const StoredWeights& weights, Progress& progress);

}  // namespace chemin
