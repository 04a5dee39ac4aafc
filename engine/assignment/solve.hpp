#pragma once

#include "engine/assignment/assignment.hpp"
#include "engine/options/options.hpp"
#include "planning/assignment/equilibrium.hpp"
#include "support/refusal.hpp"

namespace chemin {

/// What both kinds of network share. The ends of the links are left to the caller.
inline AssignmentResult solve_assignment(const IdVector<assignment::LinkId, assignment::CostFunction>& links,
                                         const IdVector<assignment::PairId, double>& trips,
                                         assignment::PathFinder& finder, double gap, const AssignOptions& options,
                                         Progress& progress) {
    progress.begin("equilibrium");
    const assignment::Flows found = find_equilibrium(links, trips, finder, gap, progress, stop_of(options));
    if (!std::isfinite(found.total_cost))
        throw Refusal{Code::invalid_value, "The costs overflow: the trips are far beyond the capacities"};
    AssignmentResult result{{{}, found.gap, found.total_cost}, gap, found.iterations};
    for (const assignment::LinkId link : links.ids())
        result.links.push_back({0, 0, found.flows[link], found.costs[link], links[link].free, links[link].capacity});
    for (const assignment::PairId pair : found.unserved) result.unserved.push_back(pair.value);
    return result;
}

}  // namespace chemin
