#pragma once

#include <vector>

#include "routing/search/path_finder.hpp"

namespace chemin {

/// The roads that are reached from any of some snaps or, backward, from which one is reached.
class Reach {
public:
    /// Searches up to the cost `horizon`. `costing` must outlive the reach; `finder` is needed only during this call.
    /// `spent` may give for each snap what it costs to begin there, unless the roads vary in time.
    Reach(PathFinder& finder, const Costing& costing, std::span<const Snap> snaps, Direction direction, Cost horizon,
          std::span<const Cost> spent = {});

    /// The parts of roads that cost at most `limit`, which must not exceed the horizon. A road is cut where the limit
    /// falls.
    std::vector<EdgeInterval> within(Cost limit) const;

private:
    void start_at(SearchTree& tree, const Snap& snap, Cost spent);
    void spread_forward(SearchTree& tree);
    void spread_backward(SearchTree& tree);
    void spread_in_time(TimedSearch& search, std::span<const Snap> snaps);
    /// What a label has cost once it has spread over `part`.
    Cost cost_after(const TimedPosition& label, EdgeInterval part) const;

    const Costing& costing_;
    Direction direction_;
    Cost horizon_;
    std::vector<TimedPosition> labels_;  ///< From each, the reach spreads along its directed edge.
};

}  // namespace chemin
