#pragma once

#include "graph/hierarchy.hpp"
#include "graph/landmarks.hpp"

namespace chemin {

/// Computes the distances from the nearest root to all vertices or, backward, from all vertices to it: one search up
/// the hierarchy, and one sweep down (Delling, Goldberg, Nowatzyk and Werneck, "PHAST", 2011).
void run_phast(const Hierarchy& hierarchy, std::span<const Rank> roots, Direction direction,
               IdVector<Rank, Weight>& distances);

/// Measures the distances of all vertices to and from the landmarks, on all cores. `sites` must have been chosen under
/// the weights of `hierarchy`.
Landmarks tabulate_landmarks(const LandmarkSites& sites, const Hierarchy& hierarchy);

}  // namespace chemin
