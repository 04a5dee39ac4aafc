#pragma once

#include "graph/hierarchy.hpp"

namespace chemin {

/// Tabulates the distances among the highest ranks, where a query would spend most of its time.
void add_core_table(Hierarchy& hierarchy);

}  // namespace chemin
