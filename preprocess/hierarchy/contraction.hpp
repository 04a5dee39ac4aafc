#pragma once

#include "graph/network.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// Contracts a network, which must have a dissection, without looking at weights. That is for hierarchies that are
/// customized while it is in use. Throws `Error` if the graph has no small cuts.
CchTopology contract_for_customization(const Network& network);
/// Whether that would give the vertices the ranks that they have in one of the network's hierarchies.
bool is_ranked_for_customization(const Network& network, const Hierarchy& hierarchy);

}  // namespace chemin
