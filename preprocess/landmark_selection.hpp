#pragma once

#include "graph/graph.hpp"
#include "graph/hierarchy.hpp"
#include "graph/landmarks.hpp"
#include "support/progress.hpp"

namespace chemin {

/// Spreads many candidates over the largest strong component of every weak one, and keeps those that give the best
/// bounds for a sample of pairs. `hierarchy` supplies the distances.
Landmarks select_landmarks(const Graph& graph, const Hierarchy& hierarchy, Progress& progress);

}  // namespace chemin
