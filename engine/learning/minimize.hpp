#pragma once

#include <functional>
#include <span>

namespace chemin {

/// Returns its value at `at`, and fills in its gradient there.
using Objective = std::function<double(std::span<const float> at, std::span<float> gradient)>;

/// Moves `at` towards a minimum by L-BFGS (Nocedal, "Updating Quasi-Newton Matrices with Limited Storage", 1980).
/// `curvatures` estimate the second derivatives. They differ by a factor of millions here, which is why a solver that
/// starts from equal ones will not do.
void minimize(const Objective& objective, std::span<float> at, std::span<const float> curvatures, int iterations);

}  // namespace chemin
