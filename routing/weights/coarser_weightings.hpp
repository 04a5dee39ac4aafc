#pragma once

#include <vector>

#include "routing/weights/costing.hpp"

namespace chemin {

/// What one hierarchy is made for: one weighting, or one for each lane of a `BoundHierarchy`.
using WeightingSet = std::vector<Weighting>;

/// Weightings that many requests like this one share, and whose hierarchies would give them close bounds. The most
/// useful come first. None has polygons.
std::vector<WeightingSet> coarser_weightings(const Costing& costing);

}  // namespace chemin
