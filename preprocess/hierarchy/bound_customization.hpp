#pragma once

#include <span>

#include "graph/bound_hierarchy.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"

namespace chemin {

/// In each lane, an arc weighs `of_vertex[tail]` plus its cost times `per_turn_cost`.
struct LaneWeights {
    IdVector<VertexId, BoundHierarchy::Lanes> of_vertex;
    BoundHierarchy::Lanes per_turn_cost;
};

/// Customizes all lanes at once, on one thread.
BoundHierarchy customize_bounds(const CchTopology& topology, const LaneWeights& weights);

}  // namespace chemin
