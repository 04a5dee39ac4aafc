#pragma once

#include "routing/position.hpp"
#include "routing/search/path_finder.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// Computes a table without a hierarchy of its own weights: one tree of best routes from each source or, if there are
/// fewer targets, one backward from each target. A tree grows by Dijkstra's algorithm or, if the method's bounds make
/// that quicker, by an A* search towards it from each place on the other side.
void search_one_to_many(PathFinder& finder, const Method& method, std::span<const Terminals> sources,
                        std::span<const Terminals> targets, const RowSink& sink);

}  // namespace chemin
