#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

using Ring = std::vector<Coordinate>;
/// An outline and then its holes. Rings may run either way round, and need not repeat their first point.
using Polygon = std::vector<Ring>;

/// The factor of a polygon. Those of one `area` are its parts, and count once where they overlap.
struct PolygonFactor {
    std::size_t area;
    double value;
};

/// Polygons to test places and roads against. A polygon includes its boundary, and may span the antimeridian if it is
/// at most 90° wide.
///
/// Their sides are kept in an R-tree, so a test looks only at the few sides near it, however many there are. Any number
/// of threads may test at once.
class PolygonIndex {
public:
    /// There must be at least one polygon. Every polygon must have an outline, and every ring a corner.
    explicit PolygonIndex(std::vector<Polygon> polygons);
    ~PolygonIndex();
    PolygonIndex(const PolygonIndex&) = delete;
    PolygonIndex& operator=(const PolygonIndex&) = delete;

    bool cover(Coordinate place) const;

    /// True only if all of `box` is covered. It may be false for a covered box that a side comes near.
    bool cover(const Box& box) const;

    /// Whether the part of a directed edge between two offsets, `from` <= `to`, touches a polygon.
    bool touch(const Roads& roads, DirectedEdge directed, Length from, Length to) const;

    /// False only if no polygon comes within `metres` of `place`.
    bool is_near(Coordinate place, double metres) const;

    // `factors` has one for each polygon.

    /// The mean, along a straight line, of the product of the factors of the polygons that cover each point.
    double mean_product(Coordinate from, Coordinate to, std::span<const PolygonFactor> factors) const;
    /// The product of the factors of all polygons that may overlap this one, itself included.
    double product_near(std::size_t polygon, std::span<const PolygonFactor> factors) const;

    const std::vector<Polygon>& polygons() const { return polygons_; }
    /// About how much memory it holds.
    std::size_t bytes() const;

private:
    class Index;
    std::vector<Polygon> polygons_;
    std::unique_ptr<const Index> index_;
};

}  // namespace chemin
