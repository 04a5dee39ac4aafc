#include "routing/directions/intersection.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {

void Intersection::move_to(const LiveNetwork& network, const Traversal& before, const Traversal& after) {
    assert(network.roads);
    const Roads& roads = *network.roads;
    const Bearing heading = last_bearing(roads, before);
    const auto add = [&](DirectedEdge directed, Bearing bearing) {
        branches_.push_back({directed, bearing, turn_angle(heading, bearing), directed == after.directed});
    };
    branches_.clear();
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
        std::ranges::sort(branches_, {}, [](const Branch& branch) {
            return std::pair{branch.bearing, branch.directed};
        });
    }

    for (std::size_t i = 0; i < branches_.size(); ++i) {
        back_ = branches_[i].directed == before.directed.reversed() ? i : back_;
        taken_ = branches_[i].directed == after.directed ? i : taken_;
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
