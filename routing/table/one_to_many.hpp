#pragma once

#include "graph/algorithms/search_tree.hpp"
#include "routing/position.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// A table without a hierarchy: one Dijkstra search from each place on its smaller side.
void search_one_to_many(SearchTree& tree, const Costing& costing, std::span<const Terminals> sources,
                        std::span<const Terminals> targets, const RowSink& sink);

}  // namespace chemin
