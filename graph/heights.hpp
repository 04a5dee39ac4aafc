#pragma once

#include <limits>

#include "graph/packed_array.hpp"

namespace chemin {

/// How high each of `Roads::points` lies above the sea, in decimetres.
struct Heights {
    static constexpr std::int32_t kUnknown = std::numeric_limits<std::int32_t>::min();

    PackedArray<std::int32_t> of_points;
    double noise_metres = 0;  ///< A bump below this may be an error of the rasters, and counts as no climb.

    static void fields(auto& self, auto visit) {
        visit("of_points", self.of_points);
        visit("noise_metres", self.noise_metres);
    }
};

}  // namespace chemin
