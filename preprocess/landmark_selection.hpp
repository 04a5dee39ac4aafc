#pragma once

#include "graph/graph.hpp"
#include "graph/hierarchy.hpp"
#include "graph/landmarks.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Chooses the landmarks of each weakly connected component. It spreads many candidates over the largest strong
/// component in it, and greedily keeps those that most improve the bounds for a random sample of pairs. A component
/// that is too small for the sample to hit gets none.
///
/// `hierarchy` supplies the distances, and must belong to `graph`.
LandmarkSites select_landmarks(const Graph& graph, const Hierarchy& hierarchy, Progress& progress);

}  // namespace chemin
