#pragma once

#include "graph/algorithms/connectivity.hpp"
#include "import/roads/turn_graph.hpp"

namespace chemin {

struct ZonedGraph : TurnGraph {
    std::vector<std::uint8_t> steps_to_leaving;  ///< As in `Roads`.
};

/// Keeps through traffic off destination roads by the graph's structure, so that it holds in every metric.
///
/// A route has three phases: leaving the zone of its start, on public roads, and entering the zone of its end. A
/// vertex gets a copy for each phase in which it may be driven, and no arc leads to an earlier phase. Public roads
/// that only destination roads connect to the rest belong to the zone as well.
///
/// `strong` must be the strong components of `turns.graph`.
ZonedGraph separate_zones(const TurnGraph& turns, const Partition& strong, const Roads& roads);

}  // namespace chemin
