#pragma once

#include <limits>
#include <optional>

#include "graph/packed_array.hpp"

namespace chemin {

/// How high each of `Roads::points` lies above the sea, in decimetres.
struct Heights {
    static constexpr std::int32_t kUnknown = std::numeric_limits<std::int32_t>::min();

    PackedArray<std::int32_t> of_points;
    double noise_metres = 0;  ///< A bump below this may be an error of the rasters, and counts as no climb.
    /// For each point, the heights at even steps on the way to the next, if that is far. A map may be older than these.
    std::optional<PackedLists<PackedArray<std::int32_t>, std::size_t>> between{};

    static std::optional<double> in_metres(std::int32_t decimetres) {
        return decimetres == kUnknown ? std::nullopt : std::optional{decimetres / 10.0};
    }

    static void fields(auto& self, auto visit) {
        visit("of_points", self.of_points);
        visit("noise_metres", self.noise_metres);
        visit("between1", self.between);
    }
};

}  // namespace chemin
