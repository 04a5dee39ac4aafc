#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

namespace chemin {

/// Linear between its points, and constant before the first and after the last. Without points it is 1.
struct Curve {
    std::map<double, double> points{};

    double operator()(double x) const {
        if (points.empty()) return 1;
        x = std::clamp(x, points.begin()->first, points.rbegin()->first);
        const auto [high_x, high] = *points.lower_bound(x);
        const auto [low_x, low] = *std::prev(points.upper_bound(x));
        return high_x == low_x ? low : std::lerp(low, high, (x - low_x) / (high_x - low_x));
    }
};

}  // namespace chemin
