#include "routing/simplify.hpp"

#include <cassert>

#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/agnostic/simplify_douglas_peucker.hpp>
#include <boost/geometry/strategies/cartesian/distance_projected_point.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace chemin {

struct NumberedPoint {
    double x = 0;
    double y = 0;
    std::size_t number = 0;
};

}  // namespace chemin

BOOST_GEOMETRY_REGISTER_POINT_2D(chemin::NumberedPoint, double, boost::geometry::cs::cartesian, x, y)

namespace chemin {

std::vector<std::size_t> salient_points(std::span<const Vector> points, double tolerance) {
    assert(!points.empty());
    namespace strategy = boost::geometry::strategy;
    std::vector<NumberedPoint> numbered(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) numbered[i] = {points[i].x, points[i].y, i};
    std::vector<std::size_t> kept;
    const auto keep = [&](const NumberedPoint& point) { kept.push_back(point.number); };
    strategy::simplify::douglas_peucker<NumberedPoint, strategy::distance::projected_point<>>::apply(
        numbered, boost::make_function_output_iterator(keep), tolerance);
    kept.resize(std::max<std::size_t>(kept.size(), 2));
    return kept;
}

std::vector<Coordinate> simplify_for_overview(std::span<const Coordinate> line) {
    assert(!line.empty());
    constexpr double kScreenPixels = 1024;
    const Plane plane{line.front()};
    std::vector<Vector> points;
    points.reserve(line.size());
    Vector low;
    Vector high;
    for (const Coordinate place : line) {
        const Vector point = points.emplace_back(plane.project(place));
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    const double tolerance = std::max(high.x - low.x, high.y - low.y) / kScreenPixels;

    std::vector<Coordinate> kept;
    for (const std::size_t i : salient_points(points, tolerance)) kept.push_back(line[i]);
    return kept;
}

}  // namespace chemin
