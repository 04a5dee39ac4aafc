#pragma once

#include <array>

#include "graph/hierarchy.hpp"

namespace chemin {

/// A customizable hierarchy with several weights on each shortcut, one in each lane.
///
/// A mix of a shortcut's lanes bounds its weight under the same mix of the lanes' weights. Mixing shortcut by shortcut
/// gives a far closer bound than mixing whole distances, and one search does for all lanes.
struct BoundHierarchy {
    static constexpr std::size_t kLanes = 4;
    /// Stands for no path. It is finite, so that it can be multiplied by 0.
    static constexpr float kMaxDistance = 1e24F;

    struct alignas(16) Lanes {
        std::array<float, kLanes> of{};
    };

    Hierarchy shape;  ///< Without weights, halves and the core's table.
    Array<Rank, ShortcutId> upper_ends;
    Array<Lanes, ShortcutId> weights;
    /// Times this, no sum of weights exceeds the exact one, however it was rounded.
    float rounding_margin = 1;
};

}  // namespace chemin
