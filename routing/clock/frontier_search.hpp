#pragma once

#include "routing/clock/cell_marks.hpp"
#include "routing/clock/timed_potential.hpp"
#include "routing/search/hierarchy_query.hpp"

namespace chemin {

/// Finds routes in time on the hierarchies of periods, without searching the graph.
///
/// Within a phase, a route is a plain query. The fastest route that outlasts its phase leaves the *frontier*, the arcs
/// on which vehicles are as the phase ends, and is a plain query of the next phase from there. The frontier is found
/// from the top down: it matters only in the cells that are entered in time and can be left too late. Cells are opened
/// by their distance to the goal, so only the few where the frontier is nearest to it are read.
///
/// One thread at a time may use it.
class FrontierSearch {
public:
    /// As `TimedSearch::to_one`. Nothing if an index is missing, if the path meets a condition that is in force, or if
    /// the cost changes with the time and is not the time itself.
    std::optional<TimedPath> find(PeriodIndexes& indexes, const Stepper& stepper, std::span<const TimedPosition> starts,
                                  std::span<const Position> goals);

    std::size_t settled() const { return settled_; }

private:
    struct QueuedCell {
        Cost key;
        CellId cell;
    };

    class Run;

    HierarchyQuery query_;
    HierarchyPotential from_seeds_;
    HierarchyPotential to_goals_;
    CellMarks marks_;
    MinHeap<QueuedCell> queue_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
