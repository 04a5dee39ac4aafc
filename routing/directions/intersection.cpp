#include "routing/directions/intersection.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

[[gnu::flatten]] void Intersection::move_to(const LiveNetwork& network, const Traversal& before,
                                            const Traversal& after) {
    assert(network.roads);
    const Roads& roads = *network.roads;
    const Bearing heading = last_bearing(roads, before);
    const auto add = [&](DirectedEdge directed, Bearing bearing) {
        unsorted_.push_back({directed, bearing, turn_angle(heading, bearing), directed == after.directed});
    };
    unsorted_.clear();
    back_ = taken_ = 0;
    if (before.to < roads.length(before.directed) || roads.end(before.directed) != roads.start(after.directed)) {
        add(after.directed, opposite(heading));  // A via point in the middle of a road, or of a square.
    } else {
        for (const DirectedEdge exit : roads.exits[roads.end(before.directed)]) {
            // A walk across a square borrows a directed edge for its name, so the bearings of the two branches that the
            // leg uses come from its traversals.
            const bool is_back = exit == before.directed.reversed();
            add(exit, exit == after.directed ? first_bearing(roads, after)
                      : is_back              ? opposite(heading)
                                             : roads.start_bearing(exit));
        }
    }
    // They are few, and counting those before each needs no jump that could be mispredicted.
    const auto key = [](const Branch& branch) {
        return std::uint64_t{branch.bearing} << 32 | index_of(branch.directed);
    };
    branches_.resize(unsorted_.size());
    for (const Branch& branch : unsorted_) {
        std::size_t rank = 0;
        for (const Branch& other : unsorted_) rank += key(other) < key(branch) ? 1 : 0;
        branches_[rank] = branch;
        back_ = branch.directed == before.directed.reversed() ? rank : back_;
        taken_ = branch.directed == after.directed ? rank : taken_;
    }
    for (const Arc turn : network.graph().out[before.vertex]) {
        const DirectedEdge onto = roads.directed_edge_of[turn.other];
        if (roads.traits(onto).has(Trait::limited) && onto != after.directed &&
            !roads.admits(roads.own_size(), turn.other))
            continue;
        for (Branch& branch : branches_) branch.is_legal |= branch.directed == onto;
    }
}

Bearing first_bearing(const Roads& roads, const Traversal& traversal) {
    if (traversal.walk != nullptr) return bearing(traversal.walk->line[0], traversal.walk->line[1]);
    if (traversal.from == Length{}) return roads.start_bearing(traversal.directed);
    const Shape shape{roads, traversal.directed};
    const std::size_t i = shape.segment_from(traversal.from);
    return bearing(shape.point(i), shape.point(i + 1));
}

Bearing last_bearing(const Roads& roads, const Traversal& traversal) {
    if (traversal.walk != nullptr) return bearing(traversal.walk->line.end()[-2], traversal.walk->line.back());
    if (traversal.to == roads.length(traversal.directed)) return roads.end_bearing(traversal.directed);
    const Shape shape{roads, traversal.directed};
    const std::size_t i = shape.segment_to(traversal.to);
    return bearing(shape.point(i), shape.point(i + 1));
}

}  // namespace chemin
