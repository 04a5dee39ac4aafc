#pragma once

#include "graph/landmarks.hpp"
#include "graph/weights.hpp"
#include "support/progress.hpp"

namespace chemin {

/// In the largest strong component of every weak one, picks each landmark as far from the earlier ones as can be.
Landmarks select_landmarks(const Graph& graph, const StoredWeights& weights, Progress& progress);

}  // namespace chemin
