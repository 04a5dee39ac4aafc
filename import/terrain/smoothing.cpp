#include "import/terrain/smoothing.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace chemin {

// Conjugate gradients (Hestenes and Stiefel, 1952), with the diagonal as preconditioner.
void smooth_heights(std::span<float> heights, std::span<const float> trust, std::span<const Spring> springs) {
    constexpr int kMostSteps = 3000;
    constexpr double kTolerance = 1e-4;  // In metres. It must be tiny, since errors add up along a tunnel.
    assert(heights.size() == trust.size());
    const std::size_t count = heights.size();
    std::vector<double> diagonal(trust.begin(), trust.end());
    for (const auto& [a, b, stiffness] : springs) {
        diagonal[a] += stiffness;
        diagonal[b] += stiffness;
    }
    for (double& entry : diagonal) entry = entry > 0 ? 1 / entry : 0;
    const auto add_pulls = [&](const std::vector<double>& of, double sign, std::vector<double>& to) {
        for (const auto& [a, b, stiffness] : springs) {
            const double pull = sign * stiffness * (of[a] - of[b]);
            to[a] += pull;
            to[b] -= pull;
        }
    };

    std::vector<double> solution(heights.begin(), heights.end());
    std::vector<double> residual(count);
    std::vector<double> direction(count);
    std::vector<double> response(count);
    add_pulls(solution, -1, residual);
    double last_norm = 1;
    for (int step = 0; step < kMostSteps; ++step) {
        double norm = 0;
        double largest = 0;
        for (std::size_t i = 0; i < count; ++i) {
            norm += residual[i] * residual[i] * diagonal[i];
            largest = std::max(largest, std::abs(residual[i] * diagonal[i]));
        }
        if (largest < kTolerance) break;
        for (std::size_t i = 0; i < count; ++i) {
            direction[i] = residual[i] * diagonal[i] + norm / last_norm * direction[i];
            response[i] = trust[i] * direction[i];
        }
        add_pulls(direction, 1, response);
        double curvature = 0;
        for (std::size_t i = 0; i < count; ++i) curvature += direction[i] * response[i];
        for (std::size_t i = 0; i < count; ++i) {
            solution[i] += norm / curvature * direction[i];
            residual[i] -= norm / curvature * response[i];
        }
        last_norm = norm;
    }
    std::ranges::transform(solution, heights.begin(), [](double height) { return static_cast<float>(height); });
}

}  // namespace chemin
