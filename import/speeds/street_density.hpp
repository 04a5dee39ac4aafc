#pragma once

#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// How many kilometres of street lie on a square kilometre round each edge. It tells towns from open country on any
/// map, also one without buildings. Driveways and tracks do not count, since mappers differ most in those.
IdVector<EdgeId, float> street_density(const Roads& roads);

}  // namespace chemin
