#pragma once

#include <vector>

#include "graph/algorithms/search_tree.hpp"
#include "routing/position.hpp"

namespace chemin {

/// The part of a directed edge between two offsets.
struct EdgeInterval {
    DirectedEdge directed;
    Length from;
    Length to;
};

/// The roads that are reached from a snap or, backward, from which it is reached.
class Reach {
public:
    /// Searches up to the cost `horizon`. `costing` must outlive the reach; `tree` is needed only during this call.
    Reach(SearchTree& tree, const Costing& costing, const Snap& snap, Direction direction, Cost horizon);

    /// The parts of roads that cost at most `limit`, which must not exceed the horizon. A road is cut where the limit
    /// falls.
    std::vector<EdgeInterval> within(Cost limit) const;

private:
    /// A place with a known cost, from which the reach spreads along its directed edge.
    struct Label {
        Position position;
        Cost cost;
    };

    void spread_forward(SearchTree& tree, const Snap& snap);
    void spread_backward(SearchTree& tree, const Snap& snap);

    const Costing& costing_;
    Direction direction_;
    Cost horizon_;
    std::vector<Label> labels_;
};

}  // namespace chemin
