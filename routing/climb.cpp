#include "routing/climb.hpp"

#include <cmath>

namespace chemin {
namespace {

/// `at` must lie on segment `i`.
Height height_at(const Shape& shape, std::size_t i, Length at) {
    if (at == shape.offset(i + 1)) return shape.height(i + 1);
    const Height from = shape.height(i);
    if (at == shape.offset(i)) return from;
    const Height to = shape.height(i + 1);
    if (!from || !to) return std::nullopt;
    return std::lerp(*from, *to, (at - shape.offset(i)).units() / (shape.offset(i + 1) - shape.offset(i)).units());
}

/// A walk across a square has the height of the road that it is named after.
Height start_height(const Roads& roads, const Traversal& traversal) {
    const Shape shape{roads, traversal.directed};
    return height_at(shape, shape.segment_from(traversal.from), traversal.from);
}

void extend(std::vector<Height>& heights, const Roads& roads, const Leg& leg) {
    if (heights.empty()) heights.push_back(start_height(roads, leg.traversals.front()));
    for (const Traversal& traversal : leg.traversals) {
        if (traversal.walk != nullptr) {
            heights.insert(heights.end(), traversal.walk->line.size() - 1, start_height(roads, traversal));
            continue;
        }
        for_each_segment(roads, traversal, [&](const Shape& shape, std::size_t i, Length /*from*/, Length to) {
            heights.push_back(height_at(shape, i, to));
        });
    }
}

}  // namespace

std::vector<Height> heights_of(const Roads& roads, const Leg& leg) {
    std::vector<Height> heights;
    extend(heights, roads, leg);
    return heights;
}

std::vector<Height> heights_of(const Roads& roads, const Route& route) {
    std::vector<Height> heights;
    for (const Leg& leg : route.legs) extend(heights, roads, leg);
    return heights;
}

// Only the summits and the valleys count, so a point that is added on a slope changes nothing.
Climb climb_along(std::span<const Height> heights, double noise) {
    Climb climb;
    const auto add = [&](double rise) { (rise > 0 ? climb.ascent : climb.descent) += std::abs(rise); };
    for (std::size_t i = 0; i < heights.size(); ++i) {
        if (!heights[i]) continue;
        double counted = *heights[i];
        double extreme = counted;  // The furthest that the way has led from `counted`, once that is beyond the noise.
        for (; i + 1 < heights.size() && heights[i + 1]; ++i) {
            const double height = *heights[i + 1];
            if ((extreme - counted) * (height - extreme) > 0) {
                extreme = height;
            } else if (std::abs(height - extreme) > noise) {
                add(extreme - counted);
                counted = std::exchange(extreme, height);
            }
        }
        add(*heights[i] - counted);
    }
    return climb;
}

}  // namespace chemin
