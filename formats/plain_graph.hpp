#pragma once

#include <string>
#include <vector>

#include "graph/network.hpp"

namespace chemin {

// How users name the vertices and read the weights of a network without roads.

/// By its number from 1 or, on a grid, as `x,y`. Throws `Refusal`.
VertexId parse_vertex(const Network& network, std::string_view text);
/// The number, or the column and the row.
std::vector<std::string> vertex_cells(const Network& network, VertexId vertex);

/// Of a path that a search found to cost `cost`.
std::string spell_weight(const Network& network, Cost cost, VertexId from, VertexId to);

}  // namespace chemin
