#pragma once

#include <array>

#include "graph/graph.hpp"

namespace chemin {

/// Distances to and from a few far-apart vertices, which give a lower bound on any distance by the triangle inequality
/// (ALT; Goldberg and Harrelson, 2005). Each weak component has its own landmarks, and all use the same lanes.
struct Landmarks {
    static constexpr std::size_t kLanes = 32;
    static constexpr std::uint16_t kMaxDistance = 0xffff;

    /// One vertex's distances, in one cache line. They are in units of `quantum`, rounded down and capped at
    /// `kMaxDistance`. A lane holds the distance to its landmark, or `kMaxDistance` minus the distance from it. In both
    /// cases, a vertex's lane minus the target's lane bounds the distance between them from below, up to rounding.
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

/// Where the landmarks stand. With a hierarchy, the rows follow from this in a few sweeps.
struct LandmarkSites {
    Cost quantum = 1;
    Array<Direction> directions;  ///< For each lane: forward for distances from its landmarks.
    PackedLists<PackedArray<VertexId>, std::size_t> roots;  ///< For each lane, its landmark in each weak component.

    static void fields(auto& self, auto visit) {
        visit("quantum", self.quantum);
        visit("directions", self.directions);
        visit("roots", self.roots);
    }
};

}  // namespace chemin
