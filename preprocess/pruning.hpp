#pragma once

#include "graph/customizable/skeleton.hpp"

namespace chemin {

/// Keeps those shortcuts of a customized hierarchy that are shortest paths, which are about half. What is left is a
/// contraction hierarchy with a perfect witness search, for these weights alone.
void prune(const Skeleton& skeleton, Hierarchy& hierarchy);

}  // namespace chemin
