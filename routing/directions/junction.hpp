#pragma once

#include "routing/directions/intersection.hpp"

namespace chemin {

/// A road that leaves a junction.
struct Arm {
    DirectedEdge directed;
    int angle = 0;  ///< From the heading in which the junction is entered, up to 180 degrees. Right is positive.
    bool is_legal = false;
    bool is_left = false;       ///< Of the arm that the leg takes.
    std::size_t traversal = 0;  ///< It leaves at the node before this one.
};

/// A junction as a driver sees it. Nodes a few metres apart, or on the two carriageways of a divided road, are one
/// junction, and bearings are taken some way along each road. One object can be reused for a whole leg.
class Junction {
public:
    /// `network` must have roads. Both arguments must outlive it.
    Junction(const LiveNetwork& network, std::span<const Traversal> traversals)
        : network_{network}, roads_{*network.roads}, traversals_{traversals} {}

    /// Makes this the junction that starts before `traversal`, which must not be the leg's first.
    void move_to(std::size_t traversal);

    /// The first traversal after its first node.
    std::size_t first() const { return first_; }
    /// The traversal at which a maneuver is told.
    std::size_t turning_point() const { return is_divided_ ? first_ : sharpest_turn_; }

    /// The road by which the leg comes, and its heading there.
    DirectedEdge from() const { return traversals_[first_ - 1].directed; }
    Bearing heading() const { return heading_; }
    const Arm& taken() const { return taken_; }
    /// All arms but the two that the leg uses.
    std::span<const Arm> others() const { return others_; }
    /// Whether the leg crosses a median here.
    bool is_divided() const { return is_divided_; }
    /// Whether the leg enters and leaves a roundabout at this one node, and does not cross it.
    bool touches_roundabout() const;

private:
    /// If the leg drives from the node before `traversal` to another of this junction, the traversal after that one.
    std::optional<std::size_t> cross_inner_link(std::size_t traversal);
    bool crosses_median(DirectedEdge first, DirectedEdge last, Length length) const;
    Bearing approach_heading() const;
    void look_farther();

    const LiveNetwork& network_;
    const Roads& roads_;
    std::span<const Traversal> traversals_;
    Intersection node_;
    std::size_t first_ = 0;
    std::size_t sharpest_turn_ = 0;
    Bearing heading_ = 0;
    Arm taken_;
    std::vector<Arm> others_;
    bool is_divided_ = false;
    Length offset_;  ///< What the leg drives within it, apart from medians.
};

inline bool is_one_way(const Roads& roads, DirectedEdge directed) {
    return roads.is_open(directed) != roads.is_open(directed.reversed());
}

/// Whether a driver sees it as no road to choose, but as a driveway, a track or a path.
inline bool is_driveway(const Roads& roads, DirectedEdge directed) {
    return roads.vehicle.mode == TravelMode::driving && roads.road(directed).road_class >= RoadClass::service &&
           !roads.traits(directed).has(Trait::ferry);
}

/// A quick test, true for most nodes, that a road keeps its class and runs on past nothing but side streets.
bool goes_plainly_on(const Roads& roads, const Traversal& before, const Traversal& after);

/// The bearing from the start of a road to a point `reach` along it, or to its next fork if that is nearer.
Bearing bearing_along(const Roads& roads, DirectedEdge directed, Length reach);

}  // namespace chemin
