#pragma once

#include <array>
#include <limits>

#include "graph/graph.hpp"

namespace chemin {

/// Distances to and from a few far-apart vertices, which give a lower bound on any distance by the triangle inequality
/// (ALT; Goldberg and Harrelson, 2005). Each weak component has its own landmarks, and all use the same lanes.
struct Landmarks {
    static constexpr std::size_t kLanes = 32;
    static constexpr std::int32_t kMaxDistance = std::numeric_limits<std::int32_t>::max();

    /// One vertex's distances. A lane holds the distance to its landmark, or `kMaxDistance` minus the distance from it.
    /// In both cases, a vertex's lane minus the target's lane bounds the distance between them from below.
    ///
    /// They are exact. Rounded to 16 bits, they would tell no two streets apart on a map where one ferry costs more
    /// than all the roads.
    struct alignas(64) Row {
        std::array<std::int32_t, kLanes> lanes{};
    };

    Array<Row, VertexId> rows;
};

}  // namespace chemin
