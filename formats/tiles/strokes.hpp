#pragma once

#include <span>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// Edges that follow each other, and are drawn as one line.
using Stroke = std::vector<DirectedEdge>;

/// Joins edges end to end, because a label needs a long line. At each junction the straightest pairs go together. Each
/// edge is in one stroke, and may be reversed there unless `keeps_directions`.
std::vector<Stroke> join_strokes(const Roads& roads, std::span<const DirectedEdge> edges, bool keeps_directions);

}  // namespace chemin
