#pragma once

#include <utility>
#include <vector>

#include "graph/geo.hpp"
#include "graph/packed_array.hpp"

namespace chemin {

/// An R-tree without pointers, over items whose order already keeps neighbours together. The lowest level has a box
/// for each item, and each level above it a box for every `kFanout` of the one below.
struct BoxPyramid {
    static constexpr std::size_t kFanout = 8;

    struct Level {
        PackedArray<Box> boxes;

        static void fields(auto& self, auto visit) { visit("boxes", self.boxes); }
    };

    std::vector<Level> levels;

    static BoxPyramid over(std::vector<Box> boxes) {
        BoxPyramid pyramid;
        while (!boxes.empty()) {
            std::vector<Box> above(boxes.size() > kFanout ? (boxes.size() + kFanout - 1) / kFanout : 0);
            for (std::size_t i = 0; i < boxes.size() && !above.empty(); ++i) above[i / kFanout].extend(boxes[i]);
            pyramid.levels.push_back({std::exchange(boxes, std::move(above))});
        }
        return pyramid;
    }

    /// How many items from `first` on, and before `last`, lie in one box for which `is_dull(box)` holds. It may be 0.
    std::size_t dull_items(std::size_t first, std::size_t last, auto is_dull) const {
        std::size_t count = 0;
        std::size_t width = 1;
        for (const Level& level : levels) {
            if (first % width != 0 || first + width > last || !is_dull(level.boxes[first / width])) break;
            count = std::exchange(width, width * kFanout);
        }
        return count;
    }

    static void fields(auto& self, auto visit) { visit("levels", self.levels); }
};

}  // namespace chemin
