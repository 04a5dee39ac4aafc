#pragma once

#include <vector>

#include "graph/network.hpp"

namespace chemin {

/// A nested dissection order: each separator comes after the two sides that it parts. On roads it cuts the junction
/// graph, and a separator is all vertices of the roads that are cut (Buchhold, Wagner, Zeitz and Zündorf,
/// "Customizable Contraction Hierarchies with Turn Costs", 2020).
std::vector<VertexId> dissect(const Network& network);

}  // namespace chemin
