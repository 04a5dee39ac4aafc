#include "preprocess/hierarchy/bound_customization.hpp"

#include <algorithm>
#include <bit>
#include <limits>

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

void weigh_lanes(const StripRange& range, const LaneWeights& weights, std::span<BoundLanes> shortcuts) {
    auto arc = range.arcs.begin();
    auto group = range.triangles.begin();
    BoundLanes* own = shortcuts.data() + range.first_shortcut;
    for (const Strip strip : range.strips) {
        std::fill_n(own, strip.size, kNoPath);
        for (unsigned places = strip.arcs; places != 0; places &= places - 1, ++arc)
            lower_to(own[std::countr_zero(places)], weights.of_vertex[arc->tail], weights.per_turn_cost,
                     static_cast<float>(arc->cost));
        for (const auto end = group + strip.group_count; group != end; ++group) {
            const BoundLanes shared = shortcuts[group->shared.value];
            std::size_t onward = group->onward();
            for (unsigned places = group->lanes(); places != 0; places &= places - 1)
                lower_to(own[std::countr_zero(places)], shared, shortcuts[onward++]);
        }
        own += strip.size;
    }
}

}  // namespace

BoundHierarchy customize_bounds(const CchTopology& topology, const LaneWeights& weights) {
    assert(weights.of_vertex.size() == topology.shape.size());
    const Hierarchy& shape = topology.shape;
    const AlignedBuffer<BoundLanes> shortcuts{topology.upper_ends.size(), Pages::usual};
    const std::size_t depth_count = std::ranges::max(topology.depths) + 1;
    StripTable scratch;
    topology.for_each_range(Rank{0}, Rank{shape.size()}, scratch,
                            [&](const StripRange& range) { weigh_lanes(range, weights, shortcuts.items); });
    // A distance is a tree of sums. It is no deeper than the elimination tree within a shortcut, and twice that in a
    // search; a few more roundings come from the weights and the mix.
    const float error = static_cast<float>(3 * depth_count + 16) * std::numeric_limits<float>::epsilon() / 2;
    return {shape, topology.upper_ends, shortcuts, 1 - error};
}

}  // namespace chemin
