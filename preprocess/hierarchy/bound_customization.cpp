#include "preprocess/hierarchy/bound_customization.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

namespace chemin {
namespace {

using BoundLanes = BoundHierarchy::Lanes;

constexpr BoundLanes kNoPath = [] {
    BoundLanes lanes;
    lanes.of.fill(BoundHierarchy::kMaxDistance);
    return lanes;
}();

/// Lowers each lane of `least` to `a + b * factor`. The compiler makes each step one vector instruction.
void lower_to(BoundLanes& least, const BoundLanes& a, const BoundLanes& b, float factor = 1) {
    BoundLanes result;
    for (std::size_t i = 0; i < BoundHierarchy::kLanes; ++i) {
        const float offered = a.of[i] + b.of[i] * factor;
        const float known = least.of[i];
        result.of[i] = offered < known ? offered : known;
    }
    least = result;
}

}  // namespace

BoundHierarchy customize_bounds(const CchTopology& topology, const LaneWeights& weights) {
    assert(weights.of_vertex.size() == topology.shape.size());
    const Hierarchy& shape = topology.shape;
    const AlignedBuffer<BoundLanes> shortcuts{topology.upper_ends.size(), Pages::usual};
    const std::size_t depth_count = std::ranges::max(topology.depths) + 1;
    std::vector<BoundLanes> best_by_depth(depth_count, kNoPath);

    for (std::size_t list = 0; list < 2 * shape.size(); ++list) {
        for (const CchTopology::UpwardArc& arc : topology.upward_arcs[list]) {
            lower_to(best_by_depth[arc.upper_depth], weights.of_vertex[arc.tail], weights.per_turn_cost,
                     static_cast<float>(arc.cost));
        }
        for (const CchTopology::LowerTriangles triangles : topology.lower_triangles[list]) {
            const BoundLanes shared = shortcuts.items[triangles.shared.value];
            const std::uint32_t onward = triangles.onward(static_cast<Direction>(list % 2)).value;
            for (const ShortcutId id : IdRange<ShortcutId>{onward, onward + triangles.count})
                lower_to(best_by_depth[topology.upper_depths[id]], shared, shortcuts.items[id.value]);
        }
        for (const ShortcutId id : IdRange<ShortcutId>{shape.shortcuts.first[list], shape.shortcuts.first[list + 1]})
            shortcuts.items[id.value] = std::exchange(best_by_depth[topology.upper_depths[id]], kNoPath);
    }
    // A distance is a tree of sums. It is no deeper than the elimination tree within a shortcut, and twice that in a
    // search; a few more roundings come from the weights and the mix.
    const float error = static_cast<float>(3 * depth_count + 16) * std::numeric_limits<float>::epsilon() / 2;
    return {shape, topology.upper_ends, shortcuts, 1 - error};
}

}  // namespace chemin
