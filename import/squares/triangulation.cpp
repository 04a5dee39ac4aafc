#include "import/squares/triangulation.hpp"

#include <cassert>
#include <map>
#include <memory>

#include <geos_c.h>

namespace chemin {
namespace {

using Context = GEOSContextHandle_t;
using LocalPoint = std::pair<double, double>;

/// A corner's offset from the first corner, in 1e-7 degrees. Doubles hold these integers exactly, so the points that
/// GEOS returns can be matched to corners by equality.
LocalPoint local_point(std::span<const Corner> corners, CornerId corner) {
    const Coordinate origin = corners.front().place;
    const Coordinate place = corners[corner.value].place;
    return {eastward(origin, place), place.y - origin.y};
}

GEOSGeometry* make_polygon(Context geos, std::span<const Corner> corners, const CornerRings& rings) {
    std::vector<GEOSGeometry*> linear_rings;
    for (const std::vector<CornerId>& ring : rings) {
        GEOSCoordSequence* points = GEOSCoordSeq_create_r(geos, static_cast<unsigned>(ring.size()), 2);
        for (unsigned i = 0; i < ring.size(); ++i)
            GEOSCoordSeq_setXY_r(geos, points, i, local_point(corners, ring[i]).first,
                                 local_point(corners, ring[i]).second);
        linear_rings.push_back(GEOSGeom_createLinearRing_r(geos, points));
    }
    return GEOSGeom_createPolygon_r(geos, linear_rings.front(), linear_rings.data() + 1,
                                    static_cast<unsigned>(linear_rings.size() - 1));
}

void link_neighbours(std::vector<Triangle>& triangles) {
    std::map<std::pair<CornerId, CornerId>, TriangleId> owners;
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        for (std::size_t side = 0; side < 3; ++side)
            owners[{triangles[i].corners[side], triangles[i].corners[(side + 1) % 3]}] = TriangleId{i};
    }
    for (Triangle& triangle : triangles) {
        for (std::size_t side = 0; side < 3; ++side)
            triangle.neighbours[side] = owners[{triangle.corners[(side + 1) % 3], triangle.corners[side]}];
    }
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Corner> corners, const CornerRings& rings) {
    assert(!corners.empty() && !rings.empty());
    const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context{GEOS_init_r(), GEOS_finish_r};
    Context geos = context.get();
    const auto destroy = [&](GEOSGeometry* geometry) { GEOSGeom_destroy_r(geos, geometry); };
    using Geometry = std::unique_ptr<GEOSGeometry, decltype(destroy)>;
    const Geometry polygon{make_polygon(geos, corners, rings), destroy};
    if (!polygon || GEOSisValid_r(geos, polygon.get()) != 1) return {};
    const Geometry faces{GEOSConstrainedDelaunayTriangulation_r(geos, polygon.get()), destroy};
    if (!faces) return {};

    std::map<LocalPoint, CornerId> corner_at;
    for (const CornerId corner : IdRange<CornerId>{corners.size()}) corner_at[local_point(corners, corner)] = corner;
    std::vector<Triangle> triangles(GEOSGetNumGeometries_r(geos, faces.get()));
    for (int i = 0; i < std::ssize(triangles); ++i) {
        const GEOSCoordSequence* ring =
            GEOSGeom_getCoordSeq_r(geos, GEOSGetExteriorRing_r(geos, GEOSGetGeometryN_r(geos, faces.get(), i)));
        std::array<Vector, 3> points;
        for (unsigned j = 0; j < 3; ++j) {
            GEOSCoordSeq_getXY_r(geos, ring, j, &points[j].x, &points[j].y);
            triangles[i].corners[j] = corner_at.at({points[j].x, points[j].y});
        }
        if (cross(points[1] - points[0], points[2] - points[0]) < 0) std::ranges::reverse(triangles[i].corners);
    }
    link_neighbours(triangles);
    return triangles;
}

}  // namespace chemin
