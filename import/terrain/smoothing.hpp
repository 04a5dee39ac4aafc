#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace chemin {

/// Pulls the heights of two nodes together.
struct Spring {
    std::uint32_t a;
    std::uint32_t b;
    float stiffness;
};

/// Finds the heights `h` with the least sum of `trust × (h − measured)²` over the nodes and `stiffness × (h[a] −
/// h[b])²` over the springs. Nodes that are not trusted at all come to lie on straight lines between the others.
/// `heights` has the measured ones at first, and none of them may be NaN.
void smooth_heights(std::span<float> heights, std::span<const float> trust, std::span<const Spring> springs);

}  // namespace chemin
