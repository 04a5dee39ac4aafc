#pragma once

#include <memory>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

using Ring = std::vector<Coordinate>;

/// An outline and then its holes. Rings may run either way round, and need not repeat their first point.
using Polygon = std::vector<Ring>;

/// The polygons that a request keeps out of.
class AvoidedAreas {
public:
    explicit AvoidedAreas(const std::vector<Polygon>& polygons);
    ~AvoidedAreas();
    AvoidedAreas(const AvoidedAreas&) = delete;
    AvoidedAreas& operator=(const AvoidedAreas&) = delete;

    bool cover(Coordinate place) const;

    /// Whether the part of `course` between two offsets touches an area.
    bool touch(const Roads& roads, Course course, Length from, Length to) const;

private:
    struct Area;

    std::vector<Area> areas_;
};

}  // namespace chemin
