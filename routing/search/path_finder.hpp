#pragma once

#include "routing/search/astar.hpp"
#include "routing/search/beeline_potential.hpp"
#include "routing/search/bidirectional.hpp"
#include "routing/search/grid_potential.hpp"
#include "routing/search/hierarchy_potential.hpp"
#include "routing/search/hierarchy_query.hpp"
#include "routing/search/landmark_potential.hpp"
#include "routing/search/landmark_slope.hpp"
#include "routing/search/method.hpp"
#include "routing/search/reachability.hpp"

namespace chemin {

/// Runs any algorithm, and keeps its memory for the next time. One for each thread.
class PathFinder {
public:
    /// Infinity if there is no path.
    Cost search(const Method& method, Endpoints ends);

    /// Of the last search, which must have found one: from a source to a target. Valid until the next call.
    std::span<const VertexId> path();

    /// A search tree that has the least cost of every vertex through which a path costs at most `limit`.
    const SearchTree& explore(const Costing& costing, Endpoints ends, Cost limit);

    /// In the last search.
    std::size_t settled() const { return settled_; }
    std::vector<VertexId> search_space() const;

    /// False if there surely is no path. It is exact for the weights of a hierarchy.
    bool connects(const Method& method, Endpoints ends);

private:
    enum class Engine : std::uint8_t { astar, bidirectional, hierarchy, baseline };

    template <class P>
    using Potentials = std::array<P, kMetrics.size()>;

    Cost search_plainly(const Method& method, const Weights auto& weights, Endpoints ends);

    template <class P>
    Cost search_towards(const Method& method, const Weights auto& weights, Endpoints ends, Potentials<P>& potentials,
                        Cost horizon = 0);

    Cost note(Engine engine, const auto& search, Cost cost) {
        engine_ = engine;
        settled_ = search.settled();
        return cost;
    }

    Reachability reachability_;
    AStar astar_;
    Bidirectional bidirectional_;
    HierarchyQuery hierarchy_;
    std::shared_ptr<Baseline> baseline_;
    Potentials<BeelinePotential> beelines_;
    Potentials<GridPotential> grid_steps_;
    Potentials<LandmarkPotential> landmarks_;
    Potentials<HierarchyPotential> hierarchies_;
    LandmarkSlope slope_;

    Engine engine_ = Engine::astar;
    std::size_t settled_ = 0;
    std::vector<VertexId> path_;
};

}  // namespace chemin
