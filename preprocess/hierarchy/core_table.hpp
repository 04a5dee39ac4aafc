#pragma once

#include "graph/hierarchy.hpp"

namespace chemin {

/// The size of a core whose table has about this many entries for each vertex of the graph.
std::size_t core_size_for(std::size_t vertex_count, double entries_per_vertex);

/// Tabulates the distances among the `hierarchy.core_size` highest ranks, where a query would otherwise spend most of
/// its time. The shortcuts must have their weights.
void add_core_table(Hierarchy& hierarchy, std::size_t threads, Pages pages = Pages::huge);

}  // namespace chemin
