#pragma once

#include <memory>
#include <span>
#include <vector>

#include "graph/geo.hpp"

// Lines and polygons in a plane, by GEOS.
namespace chemin {

using PlanarLine = std::vector<Vector>;
/// An outline and then its holes, each in either direction. A ring has at least four points, and repeats its first.
using PlanarPolygon = std::vector<PlanarLine>;

/// Positive if the ring turns from the x axis towards the y axis.
double signed_area(std::span<const Vector> ring);

/// The faces that the lines enclose. Lines may cross, and must have at least two points.
std::vector<PlanarPolygon> faces_between(std::span<const PlanarLine> lines);

/// The same area as valid polygons, whose rings neither cross nor overlap. Corners must be whole numbers, and stay so.
std::vector<PlanarPolygon> repaired(const PlanarPolygon& polygon);

/// The parts of a valid polygon that lie within a box.
std::vector<PlanarPolygon> clipped(const PlanarPolygon& polygon, Vector low, Vector high);

/// A shape with an index, for many tests against it. It must stay on the thread that made it.
class PreparedShape {
public:
    static PreparedShape of_lines(std::span<const PlanarLine> lines);
    static PreparedShape of_polygon(const PlanarPolygon& polygon);

    bool meets(Vector point) const;
    bool meets(Vector from, Vector to) const;

private:
    struct Index;

    explicit PreparedShape(std::shared_ptr<const Index> index) : index_{std::move(index)} {}

    std::shared_ptr<const Index> index_;
};

}  // namespace chemin
