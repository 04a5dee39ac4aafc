#pragma once

#include <vector>

#include "graph/search_tree.hpp"
#include "routing/position.hpp"

namespace chemin {

/// The part of a course between two offsets.
struct Span {
    Course course;
    Length from;
    Length to;
};

/// The roads that are reached from a spot or, backward, from which it is reached.
class Reach {
public:
    Reach(SearchTree& tree, const Costing& costing, const Spot& spot, Direction direction, Cost horizon);

    /// What costs at most `limit`, which must not be above the horizon. A road is cut where the limit falls.
    std::vector<Span> within(Cost limit) const;

private:
    /// A place with a known cost, from which the reach spreads along its course.
    struct Foothold {
        Position position;
        Cost cost;
    };

    void spread_forward(SearchTree& tree, const Spot& spot, Cost horizon);
    void spread_backward(SearchTree& tree, const Spot& spot, Cost horizon);

    const Costing& costing_;
    Direction direction_;
    std::vector<Foothold> footholds_;
};

}  // namespace chemin
