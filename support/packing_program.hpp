#pragma once

#include <span>
#include <vector>

namespace chemin {

/// Solves a small packing linear program: finds the `x` >= 0 with the highest `gains · x` for which every row of
/// `loads`, times `x`, is at most 1. `loads` lists its rows back to back, each as long as `gains`. No number may be
/// negative, and each column must have a load.
///
/// It is the simplex method on a dense tableau. With a dozen columns it takes about a microsecond, less than a general
/// solver needs to set up.
std::vector<double> solve_packing_program(std::span<const double> gains, std::span<const double> loads);

}  // namespace chemin
