#pragma once

#include <vector>

#include "graph/network.hpp"

namespace chemin {

/// Returns all vertices in a nested dissection order: each separator comes after the two sides that it separates. On
/// roads, the cuts are made in the graph of junctions, and a separator is all vertices of the roads that are cut
/// (Buchhold, Wagner, Zeitz and Zündorf, "Customizable Contraction Hierarchies with Turn Costs", 2020).
std::vector<VertexId> dissect(const Network& network);

}  // namespace chemin
