#pragma once

#include "graph/algorithms/search_tree.hpp"
#include "routing/position.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// Computes a table without a hierarchy: one Dijkstra search from each source or, if there are fewer targets, one
/// backward search from each target.
void search_one_to_many(SearchTree& tree, const Costing& costing, std::span<const Terminals> sources,
                        std::span<const Terminals> targets, const RowSink& sink);

}  // namespace chemin
