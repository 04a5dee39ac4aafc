#pragma once

#include "engine/workspace_pool.hpp"
#include "planning/assignment/problem.hpp"
#include "preprocess/hierarchy/cch_topology.hpp"
#include "routing/position.hpp"

namespace chemin {

/// Finds the paths of an assignment on roads, where each trip has its own two ends. So each round customizes a
/// hierarchy for the delays, and asks it once for each pair. A link is a directed edge, and costs seconds.
///
/// A trip that begins or ends part of the way along a road counts in the flow of all of it, and has all its delay.
class RoadPathFinder : public assignment::PathFinder {
public:
    /// Both are empty for a pair without a route.
    struct Ends {
        Terminals sources;
        Terminals targets;
        /// The way along one road, if the end lies ahead of the start. It has no vertex if they are one place.
        std::optional<Seed> direct;
        Cost free_cost = 0;  ///< Of its best path without delays, or more.
    };

    static Ends ends_between(const Costing& costing, const Snap& from, const Snap& to);

    /// The references must outlive it. `free_seconds` is what each link costs without any delay.
    RoadPathFinder(const Costing& costing, const CchTopology& topology, WorkspacePool& workspaces,
                   assignment::LinkValues free_seconds, IdVector<assignment::PairId, Ends> pairs);

    void find_all(const assignment::LinkValues& costs, const Receiver& receive) override;

private:
    class Search;

    assignment::LinkId link_of(VertexId vertex) const {
        return vertex.valid() ? assignment::LinkId{index_of(costing_.roads().directed_edge_of[vertex])}
                              : assignment::LinkId{};
    }
    /// The link that a trip uses before a source or after a target, if any.
    assignment::LinkId link_before(const Terminal& source) const;
    assignment::LinkId link_after(const Terminal& target) const;
    StoredWeights weigh(const assignment::LinkValues& costs);

    const Costing& costing_;
    const CchTopology& topology_;
    WorkspacePool& workspaces_;
    assignment::LinkValues free_seconds_;
    IdVector<assignment::PairId, Ends> pairs_;
    StoredWeights free_weights_;

    double scale_ = 1;  ///< From the request's weights to those of the round.
    IdVector<assignment::LinkId, Cost> delays_;
};

}  // namespace chemin
