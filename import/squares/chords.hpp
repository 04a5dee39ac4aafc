#pragma once

#include <optional>
#include <vector>

#include "graph/algorithms/funnel_search.hpp"
#include "import/squares/triangulation.hpp"

namespace chemin {

using Chord = std::pair<CornerId, CornerId>;

/// Straight lines with which, beside its rings, all walks between the entrances of a square are within half a percent
/// of taut. Nothing if that takes too much work.
std::optional<std::vector<Chord>> find_chords(const Mesh& mesh, const CornerRings& rings,
                                              std::span<const CornerId> entrances);

}  // namespace chemin
