#pragma once

#include "planning/assignment/problem.hpp"
#include "support/progress.hpp"

namespace chemin::assignment {

struct Flows {
    LinkValues flows;
    LinkValues costs;
    /// What all trips cost, over what they would cost if each took its best path at these costs, less 1.
    double gap = 0;
    double total_cost = 0;
    std::size_t iterations = 0;
    std::vector<PairId> unserved;  ///< The pairs without a path. Their trips are left out.
};

/// Finds the user equilibrium, at which no trip has a cheaper path than its own (Wardrop, 1952). It ends at `gap`, when
/// the gap has stopped shrinking, or once `is_interrupted` holds. The result does not depend on the number of threads.
Flows find_equilibrium(const IdVector<LinkId, CostFunction>& links, const IdVector<PairId, double>& trips,
                       PathFinder& finder, double gap, Progress& progress, const std::function<bool()>& is_interrupted);

}  // namespace chemin::assignment
