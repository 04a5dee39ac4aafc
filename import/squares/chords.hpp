#pragma once

#include <optional>
#include <vector>

#include "graph/algorithms/funnel_search.hpp"
#include "import/squares/triangulation.hpp"

namespace chemin {

using Chord = std::pair<CornerId, CornerId>;

/// Chooses straight lines across a square, as a greedy spanner does. Along these and the rings, the walk between any
/// two entrances is at most 0.5% longer than the shortest. Returns nothing if that takes too much work.
std::optional<std::vector<Chord>> find_chords(const Mesh& mesh, const CornerRings& rings,
                                              std::span<const CornerId> entrances);

}  // namespace chemin
