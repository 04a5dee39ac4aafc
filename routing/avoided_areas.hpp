#pragma once

#include <memory>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

using Ring = std::vector<Coordinate>;
/// An outline and then its holes. Rings may run either way round, and need not repeat their first point.
using Polygon = std::vector<Ring>;

/// The polygons that a request keeps out of. A polygon includes its boundary, and may span the antimeridian.
///
/// Their sides are kept in an R-tree, so a test looks only at the few sides near it, however many there are. Any number
/// of threads may test at once.
class AvoidedAreas {
public:
    /// There must be at least one polygon. Every polygon must have an outline, and every ring a corner.
    explicit AvoidedAreas(const std::vector<Polygon>& polygons);
    ~AvoidedAreas();
    AvoidedAreas(const AvoidedAreas&) = delete;
    AvoidedAreas& operator=(const AvoidedAreas&) = delete;

    bool cover(Coordinate place) const;

    /// True only if all of `box` is covered. It may be false for a covered box that a side comes near.
    bool cover(const Box& box) const;

    /// Whether the part of a directed edge between two offsets, `from` <= `to`, touches a polygon.
    bool touch(const Roads& roads, DirectedEdge directed, Length from, Length to) const;

private:
    class Index;
    std::unique_ptr<const Index> index_;
};

}  // namespace chemin
