#pragma once

#include <span>

#include "graph/ids.hpp"
#include "graph/units.hpp"

namespace chemin {

/// A vertex, with the cost of getting from the start to it, or from it to the end.
struct Seed {
    VertexId vertex;
    Cost cost = 0;
};

/// A search finds the cheapest way from any source to any target, their own costs included.
struct Endpoints {
    std::span<const Seed> sources;
    std::span<const Seed> targets;
};

}  // namespace chemin
