#pragma once

#include <span>
#include <vector>

#include "routing/weights/polygon_index.hpp"

namespace chemin {

/// Multiplies the weight of what lies inside any of some polygons.
struct FactorArea {
    std::vector<Polygon> parts;
    double factor = 1;
};

/// A request's areas. Where they overlap, their factors multiply. Any number of threads may ask at once.
class FactorAreas {
public:
    /// There must be at least one.
    explicit FactorAreas(std::span<const FactorArea> areas);

    /// The mean factor along a line, or along a directed edge between two offsets. So of a road that is partly inside
    /// an area, only that part is multiplied.
    double along(std::span<const Coordinate> line) const;
    double along(const Roads& roads, DirectedEdge directed, Length from, Length to) const;

    /// No place has a lower factor, or a higher one.
    double least() const { return least_; }
    double most() const { return most_; }

    const PolygonIndex& polygons() const { return polygons_; }
    std::span<const PolygonFactor> factors() const { return factors_; }

private:
    PolygonIndex polygons_;
    std::vector<PolygonFactor> factors_;  ///< For each polygon.
    double least_ = 1;
    double most_ = 1;
};

}  // namespace chemin
