#pragma once

#include "graph/components.hpp"
#include "graph/hierarchy.hpp"
#include "graph/landmarks.hpp"

namespace chemin {

/// Chooses landmarks, and measures the distances of all vertices to and from them. It spreads many candidates over the
/// main part of each island, and greedily keeps those that most improve the bounds for a random sample of pairs. An
/// island that is too small for the sample to hit gets none.
///
/// `hierarchy` supplies the distances. `components` must leave out the roads that its weights close.
Landmarks find_landmarks(const Components& components, const Hierarchy& hierarchy);

}  // namespace chemin
