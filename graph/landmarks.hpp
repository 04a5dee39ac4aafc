#pragma once

#include <array>

#include "graph/graph.hpp"

namespace chemin {

/// Distances to and from a few far-apart vertices, which bound all others by the triangle inequality (Goldberg and
/// Harrelson, 2005). Each weak component has its own, in the same lanes.
struct Landmarks {
    static constexpr std::size_t kLanes = 32;
    static constexpr std::uint16_t kFar = 0xffff;

    /// One cache line. Distances are in quanta, rounded down and capped at `kFar`. A lane holds the distance to its
    /// landmark, or `kFar` less the distance from it. Either way, what a vertex has more than its target is a bound.
    struct alignas(64) Row {
        std::array<std::uint16_t, kLanes> lanes{};
    };

    Cost quantum = 1;
    Array<Row, VertexId> rows;

    static void fields(auto& self, auto visit) {
        visit("quantum", self.quantum);
        visit("rows", self.rows);
    }
};

}  // namespace chemin
