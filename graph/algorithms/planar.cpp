#include "graph/algorithms/planar.hpp"

#include <geos_c.h>

#include <array>
#include <cassert>

namespace chemin {
namespace {

GEOSContextHandle_t geos() {
    thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> context{GEOS_init_r(),
                                                                                               GEOS_finish_r};
    return context.get();
}

}  // namespace

/// Has linkage, because `PreparedShape::Index` uses it.
struct GeosDeleter {
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
    void operator()(const GEOSPreparedGeometry* prepared) const { GEOSPreparedGeom_destroy_r(geos(), prepared); }
    void operator()(GEOSMakeValidParams* settings) const { GEOSMakeValidParams_destroy_r(geos(), settings); }
};

namespace {

/// Null if GEOS has failed.
using GeosGeometry = std::unique_ptr<GEOSGeometry, GeosDeleter>;

GEOSCoordSequence* to_sequence(std::span<const Vector> points) {
    GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), static_cast<unsigned>(points.size()), 2);
    for (unsigned i = 0; i < points.size(); ++i) GEOSCoordSeq_setXY_r(geos(), sequence, i, points[i].x, points[i].y);
    return sequence;
}

GeosGeometry to_lines(std::span<const PlanarLine> lines) {
    std::vector<GEOSGeometry*> parts;
    for (const PlanarLine& line : lines) {
        assert(line.size() >= 2);
        parts.push_back(GEOSGeom_createLineString_r(geos(), to_sequence(line)));
    }
    return GeosGeometry{
        GEOSGeom_createCollection_r(geos(), GEOS_MULTILINESTRING, parts.data(), static_cast<unsigned>(parts.size()))};
}

GeosGeometry to_polygon(const PlanarPolygon& polygon) {
    assert(!polygon.empty());
    std::vector<GEOSGeometry*> rings;
    for (const PlanarLine& ring : polygon) {
        assert(ring.size() >= 4 && ring.front().x == ring.back().x && ring.front().y == ring.back().y);
        rings.push_back(GEOSGeom_createLinearRing_r(geos(), to_sequence(ring)));
    }
    return GeosGeometry{
        GEOSGeom_createPolygon_r(geos(), rings.front(), rings.data() + 1, static_cast<unsigned>(rings.size() - 1))};
}

PlanarLine from_ring(const GEOSGeometry* ring) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), ring);
    PlanarLine points(GEOSGeomGetNumPoints_r(geos(), ring));
    for (unsigned i = 0; i < points.size(); ++i) GEOSCoordSeq_getXY_r(geos(), sequence, i, &points[i].x, &points[i].y);
    return points;
}

std::vector<PlanarPolygon> polygons_in(const GeosGeometry& whole) {
    std::vector<PlanarPolygon> polygons;
    for (int i = 0; whole && i < GEOSGetNumGeometries_r(geos(), whole.get()); ++i) {
        const GEOSGeometry* part = GEOSGetGeometryN_r(geos(), whole.get(), i);
        if (GEOSGeomTypeId_r(geos(), part) != GEOS_POLYGON || GEOSisEmpty_r(geos(), part) != 0) continue;
        PlanarPolygon& rings = polygons.emplace_back(1, from_ring(GEOSGetExteriorRing_r(geos(), part)));
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos(), part); ++hole)
            rings.push_back(from_ring(GEOSGetInteriorRingN_r(geos(), part, hole)));
    }
    return polygons;
}

}  // namespace

double signed_area(std::span<const Vector> ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) twice += cross(ring[i - 1] - ring.front(), ring[i] - ring.front());
    return twice / 2;
}

std::vector<PlanarPolygon> faces_between(std::span<const PlanarLine> lines) {
    // The union splits the lines where they cross.
    const GeosGeometry noded{GEOSUnaryUnion_r(geos(), to_lines(lines).get())};
    if (!noded) return {};
    const GEOSGeometry* input = noded.get();
    return polygons_in(GeosGeometry{GEOSPolygonize_r(geos(), &input, 1)});
}

std::vector<PlanarPolygon> repaired(const PlanarPolygon& polygon) {
    const GeosGeometry given = to_polygon(polygon);
    if (GEOSisValid_r(geos(), given.get()) == 1) return {polygon};
    const std::unique_ptr<GEOSMakeValidParams, GeosDeleter> settings{GEOSMakeValidParams_create_r(geos())};
    GEOSMakeValidParams_setMethod_r(geos(), settings.get(), GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos(), settings.get(), 0);
    const GeosGeometry valid{GEOSMakeValidWithParams_r(geos(), given.get(), settings.get())};
    return polygons_in(GeosGeometry{valid ? GEOSGeom_setPrecision_r(geos(), valid.get(), 1, 0) : nullptr});
}

std::vector<PlanarPolygon> clipped(const PlanarPolygon& polygon, Vector low, Vector high) {
    const GeosGeometry box = to_polygon({{low, {high.x, low.y}, high, {low.x, high.y}, low}});
    return polygons_in(GeosGeometry{GEOSIntersection_r(geos(), to_polygon(polygon).get(), box.get())});
}

struct PreparedShape::Index {
    explicit Index(GeosGeometry given) : shape{std::move(given)}, prepared{GEOSPrepare_r(geos(), shape.get())} {}

    bool meets(const GeosGeometry& other) const {
        return GEOSPreparedIntersects_r(geos(), prepared.get(), other.get()) == 1;
    }

    GeosGeometry shape;
    std::unique_ptr<const GEOSPreparedGeometry, GeosDeleter> prepared;
};

PreparedShape PreparedShape::of_lines(std::span<const PlanarLine> lines) {
    return PreparedShape{std::make_shared<const Index>(to_lines(lines))};
}

PreparedShape PreparedShape::of_polygon(const PlanarPolygon& polygon) {
    return PreparedShape{std::make_shared<const Index>(to_polygon(polygon))};
}

bool PreparedShape::meets(Vector point) const {
    return index_->meets(GeosGeometry{GEOSGeom_createPointFromXY_r(geos(), point.x, point.y)});
}

bool PreparedShape::meets(Vector from, Vector to) const {
    return index_->meets(GeosGeometry{GEOSGeom_createLineString_r(geos(), to_sequence(std::array{from, to}))});
}

}  // namespace chemin
