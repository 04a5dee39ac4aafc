#include "engine/learning/minimize.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>
#include <vector>

namespace chemin {
namespace {

using Floats = std::vector<float>;

/// Several sums side by side let the processor add at full speed.
double sum_over(std::size_t count, auto term) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= count; i += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += term(i + lane);
    }
    for (; i < count; ++i) sums[0] += term(i);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

double inner_product(const Floats& a, const Floats& b) {
    return sum_over(a.size(), [&](std::size_t i) { return a[i] * b[i]; });
}

void add_multiple(Floats& sum, double factor, const Floats& other) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += static_cast<float>(factor) * other[i];
}

/// A step that was taken, and what it did to the gradient.
struct Secant {
    Floats step;
    Floats change;
    double product;
    double scale;  ///< Of the estimated curvatures, to fit this step.
};

/// The gradient times the inverse of the Hessian that the secants imply.
Floats uphill(Floats direction, const std::deque<Secant>& secants, std::span<const float> curvatures) {
    std::vector<double> factors(secants.size());
    for (std::size_t i = secants.size(); i-- > 0;) {
        factors[i] = inner_product(secants[i].step, direction) / secants[i].product;
        add_multiple(direction, -factors[i], secants[i].change);
    }
    const auto scale = static_cast<float>(secants.empty() ? 0.1 : secants.back().scale);
    for (std::size_t i = 0; i < direction.size(); ++i) direction[i] *= scale / curvatures[i];
    for (std::size_t i = 0; i < secants.size(); ++i)
        add_multiple(direction, factors[i] - inner_product(secants[i].change, direction) / secants[i].product,
                     secants[i].step);
    return direction;
}

}  // namespace

void minimize(const Objective& objective, std::span<float> at, std::span<const float> curvatures, int iterations) {
    constexpr std::size_t kMemory = 4;
    constexpr double kShortestStep = 1e-4;
    std::deque<Secant> secants;
    Floats gradient(at.size());
    Floats tried(at.size());
    double value = objective(at, gradient);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        Secant secant{uphill(gradient, secants, curvatures), gradient, 0, 0};
        const double slope = inner_product(secant.step, gradient);
        double length = 1;
        for (;; length /= 4) {
            if (length < kShortestStep) return;
            for (std::size_t i = 0; i < at.size(); ++i) tried[i] = at[i] - static_cast<float>(length) * secant.step[i];
            if (const double reached = objective(tried, gradient); reached <= value - 1e-4 * length * slope) {
                value = reached;
                break;
            }
        }
        for (std::size_t i = 0; i < at.size(); ++i) {
            secant.step[i] = tried[i] - std::exchange(at[i], tried[i]);
            secant.change[i] = gradient[i] - secant.change[i];
        }
        secant.product = inner_product(secant.step, secant.change);
        if (secant.product <= 0) continue;
        secant.scale = secant.product / sum_over(at.size(), [&](std::size_t i) {
                           return secant.change[i] * secant.change[i] / curvatures[i];
                       });
        if (secants.size() == kMemory) secants.pop_front();
        secants.push_back(std::move(secant));
    }
}

}  // namespace chemin
