#pragma once

#include "graph/network.hpp"
#include "import/speeds/hourly_paces.hpp"
#include "import/speeds/learnt_speeds.hpp"

namespace chemin {

/// Gives a network's roads and turns what has been learnt, and returns how many of the stretches it has. Other roads
/// keep their `paces`, as means within the learnt periods. Its weights and indexes must be made afterwards.
///
/// `empty_roads` are given for another vehicle than that of the logs. It gets no quicker than it is on those.
std::size_t add_learnt_speeds(Network& network, HourlyPaces paces, const LearntSpeeds& learnt,
                              std::span<const Edge> empty_roads = {});

/// As `LearntSpeeds::Turn::nodes`.
std::array<OsmId, 3> nodes_of_turn(const Roads& roads, DirectedEdge from, DirectedEdge onto);

}  // namespace chemin
