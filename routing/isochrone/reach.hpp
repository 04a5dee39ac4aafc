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

/// The roads that are reached from any of some snaps or, backward, from which one is reached.
class Reach {
public:
    /// Searches up to the cost `horizon`. `costing` must outlive the reach; `tree` is needed only during this call.
    Reach(SearchTree& tree, const Costing& costing, std::span<const Snap> snaps, Direction direction, Cost horizon);

    /// The parts of roads that cost at most `limit`, which must not exceed the horizon. A road is cut where the limit
    /// falls.
    std::vector<EdgeInterval> within(Cost limit) const;

private:
    /// A place with a known cost, from which the reach spreads along its directed edge.
    struct Label {
        Position position;
        Cost cost;
    };

    void spread_forward(SearchTree& tree, std::span<const Snap> snaps);
    void spread_backward(SearchTree& tree, std::span<const Snap> snaps);

    const Costing& costing_;
    Direction direction_;
    Cost horizon_;
    std::vector<Label> labels_;
};

}  // namespace chemin
