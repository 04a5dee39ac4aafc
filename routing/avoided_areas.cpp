#include "routing/avoided_areas.hpp"

#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/envelope.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/strategies.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(chemin::Vector, double, boost::geometry::cs::cartesian, x, y)

namespace chemin {

namespace bg = boost::geometry;

/// In a plane round its own first corner, so that it may span the antimeridian.
struct AvoidedAreas::Area {
    Plane plane;
    bg::model::polygon<Vector> polygon;
    bg::model::box<Vector> bounds;
    double stretch;  ///< The most by which the plane overstates a distance near the area.
};

AvoidedAreas::AvoidedAreas(const std::vector<Polygon>& polygons) {
    for (const Polygon& rings : polygons) {
        const Coordinate origin = rings.front().front();
        Area area{Plane{origin}, {}, {}, 0};
        double poleward = 0;
        for (const Ring& ring : rings) {
            auto& projected = &ring == &rings.front() ? area.polygon.outer() : area.polygon.inners().emplace_back();
            for (const Coordinate corner : ring) {
                projected.push_back(area.plane.project(corner));
                poleward = std::max(poleward, std::abs(corner.lat()));
            }
        }
        bg::correct(area.polygon);
        bg::envelope(area.polygon, area.bounds);
        constexpr double kMargin = 1.5;
        area.stretch = kMargin * std::cos(origin.lat() * kRadiansPerDegree) / std::cos(poleward * kRadiansPerDegree);
        areas_.push_back(std::move(area));
    }
}

AvoidedAreas::~AvoidedAreas() = default;

bool AvoidedAreas::cover(Coordinate place) const {
    return std::ranges::any_of(areas_, [&](const Area& area) {
        const Vector point = area.plane.project(place);
        return bg::intersects(point, area.bounds) && bg::intersects(point, area.polygon);
    });
}

bool AvoidedAreas::touch(const Roads& roads, Course course, Length from, Length to) const {
    const Shape shape{roads, course};
    return std::ranges::any_of(areas_, [&](const Area& area) {
        const Vector start = area.plane.project(shape.point(0));
        const Vector reach = Vector{1, 1} * (to.units() * area.stretch);
        if (!bg::intersects(bg::model::box<Vector>{start - reach, start + reach}, area.bounds)) return false;

        Coordinate last = shape.point_at(from);
        bg::model::linestring<Vector> line{area.plane.project(last)};
        const auto extend = [&](Coordinate next) {
            line.push_back(line.back() + area.plane.between(std::exchange(last, next), next));
        };
        for (std::size_t i = shape.segment_from(from) + 1; i <= shape.segment_to(to); ++i) extend(shape.point(i));
        extend(shape.point_at(to));
        return bg::intersects(line, area.polygon);
    });
}

}  // namespace chemin
