#include "routing/simplify.hpp"

#include <cassert>

namespace chemin {

std::vector<std::size_t> salient_points(std::span<const Vector> points, double tolerance) {
    assert(!points.empty());
    std::vector<std::size_t> kept{0};
    std::vector<std::size_t> pending{points.size() - 1};
    for (std::size_t first = 0; !pending.empty();) {
        const std::size_t last = pending.back();
        double widest = tolerance * tolerance;
        std::size_t farthest = last;
        for (std::size_t i = first + 1; i < last; ++i) {
            const Vector from = points[first] - points[i];
            const Vector to = points[last] - points[i];
            const Vector gap = from + (to - from) * closest_fraction(from, to);
            if (dot(gap, gap) <= widest) continue;
            widest = dot(gap, gap);
            farthest = i;
        }
        if (farthest != last) {
            pending.push_back(farthest);
        } else {
            kept.push_back(last);
            first = last;
            pending.pop_back();
        }
    }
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
