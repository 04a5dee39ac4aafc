#pragma once

#include <unordered_set>

#include "routing/match/effort.hpp"
#include "routing/search/path_finder.hpp"

namespace chemin {

/// The roads on which a vehicle may have gone between two fixes that lie far apart: those near either fix, and the best
/// routes between them, which a hierarchy finds. So the search's work does not grow with the square of their distance.
/// Satisfies `Weights`.
class Corridor {
public:
    /// Fixes that are nearer than this, in metres, need none.
    static constexpr double kLeastLength = 3000;

    /// It has a route from each source to the targets, and from the sources to each target. `method` must have a
    /// hierarchy, and `effort` must outlive the corridor.
    Corridor(const Effort& effort, PathFinder& finder, const Method& method, Endpoints ends,
             std::array<Coordinate, 2> fixes);

    Cost passing(VertexId vertex) const { return contains(vertex) ? effort_.passing(vertex) : kInfinity; }
    Cost turning(const Arc& arc) const { return effort_.turning(arc); }

private:
    bool contains(VertexId vertex) const;

    const Effort& effort_;
    std::array<Coordinate, 2> fixes_;
    Plane plane_;
    std::unordered_set<std::uint32_t> on_routes_;
};

}  // namespace chemin
