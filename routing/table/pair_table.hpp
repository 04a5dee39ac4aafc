#pragma once

#include "routing/position.hpp"
#include "routing/search/hierarchy_query.hpp"
#include "routing/search/method.hpp"
#include "routing/table/cell.hpp"

namespace chemin {

/// Whether a query of the method's hierarchy for each pair is quicker than sweeps.
bool suits_pair_queries(const Method& method, std::size_t cells, WantedValues wanted);

/// Computes a table that way. As in a sweep, a cell that costs `Hierarchy::kMaxDistance` or more has no route.
void query_each_pair(HierarchyQuery& query, const Method& method, std::span<const Terminals> sources,
                     std::span<const Terminals> targets, WantedValues wanted, const RowSink& sink);

}  // namespace chemin
