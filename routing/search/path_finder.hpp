#pragma once

#include <array>
#include <memory>
#include <variant>
#include <vector>

#include "routing/clock/frontier_search.hpp"
#include "routing/clock/timed_search.hpp"
#include "routing/search/baseline.hpp"
#include "routing/search/graph_search.hpp"
#include "routing/search/hierarchy_query.hpp"
#include "routing/search/method.hpp"
#include "routing/search/reachability.hpp"
#include "routing/table/cell_sweep.hpp"
#include "routing/weights/bound_mix.hpp"
#include "support/pool.hpp"

namespace chemin {

struct SearchPools : GraphSearchPools {
    Pool<TimedSearch> timed_searches;
    Pool<FrontierSearch> frontier_searches;
    Pool<LaneMemory> lane_memories;
    Pool<CellSweeps> cell_sweeps;
};

/// Hands a query to the search that its method names, and keeps its memory for the next search. One thread at a time
/// may use it.
class PathFinder {
public:
    /// `pools` must outlive the finder.
    explicit PathFinder(SearchPools& pools);

    /// Returns the least cost, or infinity if there is no path. `method` must name an algorithm other than `automatic`,
    /// and have a hierarchy exactly if that needs one.
    Cost search(const Method& method, Endpoints ends);

    /// The same for a request whose roads vary in time.
    TimedPath search_in_time(const Method& method, const Stepper& stepper, std::span<const TimedPosition> starts,
                             std::span<const Position> goals);

    /// The vertices from a source to a target. The last search must have found a path. The result is valid until the
    /// next call.
    std::span<const VertexId> path();

    /// How many vertices the last search settled, and which.
    std::size_t settled() const { return settled_; }
    std::vector<VertexId> search_space();

    /// How many vertices all searches of the graph have settled since `release`: the work that a hierarchy would save.
    std::size_t graph_work() const { return graph_work_; }
    /// Adds to that the work of a caller's own search.
    void count_work(std::size_t settled) { graph_work_ += settled; }

    /// False if there surely is no path. For a method with a hierarchy, true means that there is one.
    bool connects(const Method& method, Endpoints ends);

    /// Grows the forward `tree` until it has the least cost of every vertex through which a path costs at most `limit`.
    void explore(const Method& method, Endpoints ends, Cost limit);

    /// The labels that searches without a hierarchy use. Callers may run searches of their own on them.
    SearchTree& tree(Direction direction = Direction::forward) { return graph_search_.tree(direction); }
    GraphSearch& graph_search() { return graph_search_; }
    LaneMemory& lane_memory() { return lane_memory_.get(); }
    CellSweeps& cell_sweeps() { return cell_sweeps_.get(); }
    TimedSearch& timed_search() { return timed_search_.get(); }
    HierarchyQuery& hierarchy_query() { return hierarchy_query_; }

    /// Returns the borrowed arrays to their pools, and forgets the last request.
    void release();

private:
    /// Labels give only a cost. This hierarchy finds the path between `seeds_`, if it is asked for.
    struct FoundByHubs {
        const Hierarchy* hierarchy;
    };
    /// A tight bound's path has proved to be the best, and is in `path_`.
    struct FoundPath {};

    Cost run(auto* search, auto&&... arguments);
    Cost look_up_hubs(const Method& method, Endpoints ends);
    /// Asks the tight bound's hierarchy. Nothing if that does not settle the matter.
    std::optional<Cost> try_tight_bound(const Method& method, Endpoints ends);

    GraphSearch graph_search_;
    Borrowed<TimedSearch> timed_search_;
    Borrowed<FrontierSearch> frontier_search_;
    Borrowed<LaneMemory> lane_memory_;
    Borrowed<CellSweeps> cell_sweeps_;
    HierarchyQuery hierarchy_query_;
    Reachability reachability_;

    /// Boost.Graph's copy of the graph, which is made once for each method.
    std::unique_ptr<Baseline> baseline_;
    std::pair<const Costing*, Algorithm> baseline_method_{};

    std::variant<HierarchyQuery*, Baseline*, GraphSearch*, FoundByHubs, FoundPath> last_search_;
    BothWays<std::vector<Seed>> seeds_;
    std::size_t settled_ = 0;
    std::size_t graph_work_ = 0;
    std::vector<VertexId> path_;
};

}  // namespace chemin
