#pragma once

#include "graph/roads.hpp"
#include "import/tags/charges.hpp"

namespace chemin {

/// Each edge's share of the charges that are mapped on ways. Nothing if none has one.
///
/// A toll bridge is often several ways that all carry its whole price. So edges that touch and have the same charge
/// form a run, and driving it from end to end costs that charge once. A run with a priced booth is paid for there
/// instead.
std::optional<SparseArray<Packed<Money>, DirectedEdge>> spread_charges(const Roads& roads,
                                                                       const std::map<DirectedEdge, Charge>& charges);

}  // namespace chemin
