#include "routing/search/path_finder.hpp"

#include <cassert>
#include <cmath>

#include "routing/search/hub_query.hpp"
#include "routing/search/potential_sum.hpp"

namespace chemin {
namespace {

/// Infinity if the request may not take the path, which must lead from a source to a target.
Cost cost_of_path(const Costing& costing, Endpoints ends, std::span<const VertexId> path) {
    const auto cost_at = [](std::span<const Seed> seeds, VertexId vertex) {
        Cost least = kInfinity;
        for (const Seed& seed : seeds) least = seed.vertex == vertex ? std::min(least, seed.cost) : least;
        return least;
    };
    Cost sum = cost_at(ends.sources, path.front()) + cost_at(ends.targets, path.back());
    for (std::size_t i = 1; i < path.size() && sum < kInfinity; ++i)
        sum += costing.passing(path[i - 1]) +
               costing.turning({path[i], costing.graph().cost_of_arc(path[i - 1], path[i])});
    return std::min(sum, kInfinity);
}

}  // namespace

PathFinder::PathFinder(SearchPools& pools)
    : graph_search_{pools},
      timed_search_{pools.timed_searches},
      frontier_search_{pools.frontier_searches},
      lane_memory_{pools.lane_memories},
      cell_sweeps_{pools.cell_sweeps} {}

Cost PathFinder::search(const Method& method, Endpoints ends) {
    assert(method.algorithm != Algorithm::automatic);
    assert(needs_hierarchy(method.algorithm) == (method.hierarchy != nullptr));
    const Costing& costing = method.costing;
    settled_ = 0;
    if (method.hierarchy) {
        WorkLimit::spend(HierarchyQuery::kSteps);
        const Cost cost =
            method.hub_labels != nullptr ? look_up_hubs(method, ends) : run(&hierarchy_query_, *method.hierarchy, ends);
        // If the hierarchy finds nothing where there is a path, that path is too long for its 32 bits, and a search
        // of the graph finds it below.
        if (cost < kInfinity) return cost;
        if (method.misses_no_path(ends) || !connects(method, ends)) return kInfinity;
    } else if (method.tight_bound) {
        if (const std::optional<Cost> cost = try_tight_bound(method, ends)) return *cost;
    } else if (!connects(method, ends)) {
        return kInfinity;
    }
    if (is_baseline(method.algorithm)) {
        if (const std::pair wanted{&costing, method.algorithm}; baseline_method_ != wanted) {
            baseline_ = std::make_unique<Baseline>(costing, method.algorithm == Algorithm::bellman_ford);
            baseline_method_ = wanted;
        }
        return run(baseline_.get(), ends);
    }
    const Cost cost = run(&graph_search_, method, ends);
    graph_work_ += settled_;
    return cost;
}

TimedPath PathFinder::search_in_time(const Method& method, const Stepper& stepper,
                                     std::span<const TimedPosition> starts, std::span<const Position> goals) {
    settled_ = 0;
    const Direction direction = stepper.direction();
    for (const Direction side : kDirections) seeds_[side].clear();
    for (const TimedPosition& start : starts) seeds_[direction].push_back({start.position.vertex});
    for (const Position goal : goals) seeds_[opposite(direction)].push_back({goal.vertex});
    if (!reachability_.connects(method.costing.components(), {seeds_.forward, seeds_.backward})) return {};
    if (method.periods != nullptr) {
        std::optional<TimedPath> found = frontier_search_.get().find(*method.periods, stepper, starts, goals);
        settled_ = frontier_search_.get().settled();
        if (found) return std::move(*found);
    }
    TimedPath found = timed_search().to_one(method, stepper, starts, goals);
    settled_ = timed_search().settled();
    graph_work_ += settled_;
    return found;
}

Cost PathFinder::look_up_hubs(const Method& method, Endpoints ends) {
    seeds_.forward.assign(ends.sources.begin(), ends.sources.end());
    seeds_.backward.assign(ends.targets.begin(), ends.targets.end());
    last_search_.emplace<FoundByHubs>(FoundByHubs{method.hierarchy.get()});
    return hub_distance(*method.hub_labels, ends);
}

// No path costs the request less than the bound. So if the bound's own path costs it no more, that is the answer.
std::optional<Cost> PathFinder::try_tight_bound(const Method& method, Endpoints ends) {
    WorkLimit::spend(HierarchyQuery::kSteps);
    const double factor = method.tight_bound->factor;
    const Endpoints own{scaled(ends.sources, factor, 1, seeds_.forward),
                        scaled(ends.targets, factor, 1, seeds_.backward)};
    const Cost distance = run(&hierarchy_query_, *method.tight_bound->hierarchy, own);
    if (distance == kInfinity)
        return method.misses_no_path(own) || !connects(method, ends) ? std::optional{kInfinity} : std::nullopt;
    const Cost cost = cost_of_path(method.costing, ends, path());
    if (static_cast<double>(cost) > std::ceil(factor * static_cast<double>(distance))) return std::nullopt;
    last_search_.emplace<FoundPath>();
    return cost;
}

Cost PathFinder::run(auto* search, auto&&... arguments) {
    const Cost cost = search->run(arguments...);
    settled_ = search->settled();
    last_search_ = search;
    return cost;
}

void PathFinder::explore(const Method& method, Endpoints ends, Cost limit) {
    graph_search_.explore(method, ends, limit);
    last_search_ = &graph_search_;
    graph_work_ += settled_ = graph_search_.settled();
}

std::span<const VertexId> PathFinder::path() {
    if (const auto* found = std::get_if<FoundByHubs>(&last_search_)) {
        hierarchy_query_.run(*found->hierarchy, {seeds_.forward, seeds_.backward});
        last_search_ = &hierarchy_query_;
    }
    if (!std::holds_alternative<FoundPath>(last_search_)) path_.clear();
    std::visit(
        [&]<class Search>(Search& search) {
            if constexpr (std::is_pointer_v<Search>) {
                assert(search != nullptr);
                search->path(path_);
            }
        },
        last_search_);
    return path_;
}

bool PathFinder::connects(const Method& method, Endpoints ends) {
    return reachability_.connects(method.open_components ? method.open_components() : method.costing.components(),
                                  ends);
}

std::vector<VertexId> PathFinder::search_space() {
    std::vector<VertexId> settled;
    if (settled_ == 0 || std::holds_alternative<Baseline*>(last_search_)) return settled;
    if (std::holds_alternative<HierarchyQuery*>(last_search_) || std::holds_alternative<FoundPath>(last_search_)) {
        hierarchy_query_.list_settled(settled);
        return settled;
    }
    graph_search_.list_settled(settled);
    return settled;
}

void PathFinder::release() {
    last_search_.emplace<HierarchyQuery*>(nullptr);
    graph_work_ = 0;
    baseline_.reset();
    baseline_method_ = {};
    graph_search_.release();
    if (TimedSearch* timed = timed_search_.find()) timed->release();
    timed_search_.give_back();
    frontier_search_.give_back();
    lane_memory_.give_back();
    cell_sweeps_.give_back();
}

}  // namespace chemin
