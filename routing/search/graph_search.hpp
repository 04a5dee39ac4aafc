#pragma once

#include <variant>

#include "routing/search/astar.hpp"
#include "routing/search/average_landmark_potential.hpp"
#include "routing/search/bidirectional.hpp"
#include "routing/search/hierarchy_potential.hpp"
#include "routing/search/method.hpp"
#include "routing/search/mixed_potential.hpp"
#include "routing/search/reach_probe.hpp"
#include "routing/weights/bound_mix.hpp"
#include "support/pool.hpp"

namespace chemin {

/// Arrays with an entry for every vertex. Only some searches need them, and borrow them from here.
struct GraphSearchPools {
    Pool<SearchTree> trees;
    Pool<HierarchyPotential> potentials;
    Pool<MixedPotential> mixed_potentials;
};

/// A potential of any kind.
using Bound = std::function<Cost(VertexId)>;

/// Searches the graph itself, from one end or both, with the potential that a method names. One thread at a time may
/// use it.
class GraphSearch {
public:
    /// `pools` must outlive it.
    explicit GraphSearch(GraphSearchPools& pools);

    Cost run(const Method& method, Endpoints ends);
    /// Grows the forward `tree` until it has the least cost of every vertex through which a path costs at most `limit`.
    void explore(const Method& method, Endpoints ends, Cost limit);
    /// The method's bounds from hierarchies, for a caller's own searches in `direction`. It holds until the next
    /// search.
    Bound bound_towards(const Method& method, std::span<const Seed> targets, Direction direction);

    // Of the last search.
    std::size_t settled() const { return settled_; }
    void list_settled(std::vector<VertexId>& vertices);
    void path(std::vector<VertexId>& vertices);

    SearchTree& tree(Direction direction = Direction::forward) { return trees_[direction].get(); }

    /// Returns the borrowed arrays to their pools.
    void release();

private:
    template <class Search>
    Cost run_with(Search search, auto&&... arguments);
    Cost search_graph(const Method& method, const Weights auto& weights, Endpoints ends);
    /// Calls `use` with the sum of those bounds.
    template <class Result>
    Result with_bound(const Method& method, std::span<const Seed> targets, Direction direction, auto use);
    /// A* with the method's bounds from hierarchies as its potential.
    Cost search_by_hierarchies(const Method& method, const Weights auto& weights, Endpoints ends, Cost horizon = 0);
    /// A* with the sum of a potential `P` for some of the network's metrics.
    template <class P>
    Cost search_by_metrics(const Method& method, const Weights auto& weights, Endpoints ends, Cost horizon = 0);

    BothWays<Borrowed<SearchTree>> trees_;
    std::array<Borrowed<HierarchyPotential>, BoundMix::kMaxTerms> hierarchy_potentials_;
    Borrowed<MixedPotential> mixed_potential_;
    AverageLandmarkPotential average_landmarks_;
    ReachProbe probe_;
    std::vector<Seed> scaled_targets_;
    std::variant<std::monostate, AStar, Bidirectional> last_search_;
    std::size_t settled_ = 0;
};

}  // namespace chemin
