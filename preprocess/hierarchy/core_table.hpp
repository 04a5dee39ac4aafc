#pragma once

#include "graph/hierarchy.hpp"

namespace chemin {

/// The size of a core whose table has about this many entries for each vertex of the graph.
std::size_t core_size_for(std::size_t vertex_count, double entries_per_vertex);

/// Tabulates the distances among the `size` highest ranks, where a query would spend most of its time.
void add_core_table(Hierarchy& hierarchy, std::size_t threads);

}  // namespace chemin
