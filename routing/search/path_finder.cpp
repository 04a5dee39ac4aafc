#include "routing/search/path_finder.hpp"

#include <cassert>
#include <cmath>

#include "routing/search/beeline_potential.hpp"
#include "routing/search/grid_potential.hpp"
#include "routing/search/hub_query.hpp"
#include "routing/search/landmark_potential.hpp"
#include "routing/search/pocket_watch.hpp"

namespace chemin {
namespace {

/// What a hierarchy query counts for against the limit on work, in settled vertices of Dijkstra's algorithm.
constexpr std::size_t kStepsPerHierarchyQuery = 300;

/// The seeds in the units of a bound's term, which bears its share of their costs.
std::span<const Seed> scaled(std::span<const Seed> seeds, double factor, double share, std::vector<Seed>& result) {
    result.assign(seeds.begin(), seeds.end());
    if (factor == 1 && share == 1) return result;
    for (Seed& seed : result)
        seed.cost = static_cast<Cost>(std::min(static_cast<double>(seed.cost) * share / factor, 0x1p60));
    return result;
}

/// A sum of up to `BoundMix::kMaxTerms` potentials, each times a factor.
template <class P>
class PotentialSum {
public:
    void add(P& potential, double factor) { terms_.at(count_++) = {&potential, factor}; }

    Cost operator()(VertexId vertex) const {
        double bound = 0;
        for (const auto& [potential, factor] : std::span{terms_}.first(count_))
            bound += factor * static_cast<double>((*potential)(vertex));
        return static_cast<Cost>(std::min(bound, static_cast<double>(kInfinity) / 2));
    }

private:
    std::array<std::pair<P*, double>, BoundMix::kMaxTerms> terms_{};
    std::size_t count_ = 0;
};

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
    : trees_{Borrowed{pools.trees}, Borrowed{pools.trees}},
      hierarchy_potentials_{Borrowed{pools.potentials}, Borrowed{pools.potentials}, Borrowed{pools.potentials},
                            Borrowed{pools.potentials}},
      mixed_potential_{pools.mixed_potentials},
      timed_search_{pools.timed_searches} {}

Cost PathFinder::search(const Method& method, Endpoints ends) {
    assert(method.algorithm != Algorithm::automatic);
    assert(needs_hierarchy(method.algorithm) == (method.hierarchy != nullptr));
    const Costing& costing = method.costing;
    settled_ = 0;
    if (method.hierarchy) {
        WorkLimit::spend(kStepsPerHierarchyQuery);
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
    const Cost cost =
        costing.is_plain() ? search_graph(method, costing.base().weights, ends) : search_graph(method, costing, ends);
    graph_work_ += settled_;
    return cost;
}

TimedSearch::Found PathFinder::search_in_time(const Method& method, const Stepper& stepper,
                                              std::span<const TimedPosition> starts, std::span<const Position> goals) {
    settled_ = 0;
    const Direction direction = stepper.direction();
    for (const Direction side : kDirections) seeds_[side].clear();
    for (const TimedPosition& start : starts) seeds_[direction].push_back({start.position.vertex});
    for (const Position goal : goals) seeds_[opposite(direction)].push_back({goal.vertex});
    if (!reachability_.connects(method.costing.components(), {seeds_.forward, seeds_.backward})) return {};
    const TimedSearch::Found found = timed_search().to_one(method, stepper, starts, goals);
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
    WorkLimit::spend(kStepsPerHierarchyQuery);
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

template <class Search>
Cost PathFinder::run(Search search, auto&&... arguments) {
    Cost cost = kInfinity;
    if constexpr (std::is_pointer_v<Search>) {
        cost = search->run(arguments...);
        settled_ = search->settled();
    } else {
        cost = search.run(arguments...);
        settled_ = search.settled();
    }
    last_search_.emplace<Search>(search);
    return cost;
}

Cost PathFinder::search_graph(const Method& method, const Weights auto& weights, Endpoints ends) {
    const Graph& graph = method.costing.graph();
    const auto from_both_ends = [&](const AveragePotential auto& potential) {
        return run(Bidirectional{tree(Direction::forward), tree(Direction::backward)}, graph, weights, ends, potential);
    };
    switch (method.algorithm) {
        case Algorithm::dijkstra: return run(AStar{tree()}, graph, weights, ends, NoPotential{});
        case Algorithm::astar:
            return method.costing.network().stored.grid ? search_by_metrics<GridPotential>(method, weights, ends)
                                                        : search_by_metrics<BeelinePotential>(method, weights, ends);
        case Algorithm::alt:
            if (method.inflate != 1) return search_by_metrics<LandmarkPotential>(method, weights, ends);
            average_landmarks_.aim(method, ends);
            return from_both_ends(average_landmarks_);
        case Algorithm::ch_potentials: return search_by_hierarchies(method, weights, ends);
        default: return from_both_ends(NoAveragePotential{});
    }
}

Cost PathFinder::search_by_hierarchies(const Method& method, const Weights auto& weights, Endpoints ends,
                                       Cost horizon) {
    const auto search_with = [&](auto sum) {
        return run(AStar{tree()}, method.costing.graph(), weights, ends, PocketWatch{sum, method.costing, ends, probe_},
                   horizon);
    };
    if (method.mixed_bound) {
        PotentialSum<MixedPotential> sum;
        mixed_potential_.get().aim(*method.mixed_bound->hierarchy, method.mixed_bound->mix, ends.targets);
        sum.add(mixed_potential_.get(), method.inflate);
        return search_with(sum);
    }
    const std::vector<HierarchyBound>& bounds = method.bounds;
    PotentialSum<HierarchyPotential> sum;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        HierarchyPotential& potential = hierarchy_potentials_.at(i).get();
        potential.aim(*bounds[i].hierarchy, scaled(ends.targets, bounds[i].factor, bounds[i].share, seeds_.backward));
        sum.add(potential, bounds[i].factor * method.inflate);
    }
    return search_with(sum);
}

template <class P>
Cost PathFinder::search_by_metrics(const Method& method, const Weights auto& weights, Endpoints ends, Cost horizon) {
    std::array<P, BoundMix::kMaxTerms> potentials{};
    PotentialSum<P> sum;
    const auto terms = metric_bounds(method.costing, [&](Metric metric) { return P::serves(method, metric); });
    for (std::size_t i = 0; i < terms.size(); ++i) {
        potentials.at(i).aim(method, static_cast<Metric>(terms[i].source),
                             scaled(ends.targets, terms[i].factor, terms[i].share, seeds_.backward));
        sum.add(potentials.at(i), terms[i].factor * method.inflate);
    }
    return run(AStar{tree()}, method.costing.graph(), weights, ends, sum, horizon);
}

void PathFinder::explore(const Method& method, Endpoints ends, Cost limit) {
    Method exact{.costing = method.costing,
                 .landmarks = method.landmarks,
                 .mixed_bound = method.mixed_bound,
                 .bounds = method.bounds};
    if (method.hierarchy) exact.bounds = {{method.hierarchy}};
    if (exact.mixed_bound || !exact.bounds.empty()) {
        search_by_hierarchies(exact, exact.costing, ends, limit + 1);
    } else {
        search_by_metrics<LandmarkPotential>(exact, exact.costing, ends, limit + 1);
    }
    graph_work_ += settled_;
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
            } else if constexpr (requires { search.path(path_); }) {
                search.path(path_);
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
    tree(Direction::forward).list_settled(settled);
    if (std::holds_alternative<Bidirectional>(last_search_)) tree(Direction::backward).list_settled(settled);
    return settled;
}

void PathFinder::release() {
    last_search_.emplace<HierarchyQuery*>(nullptr);
    graph_work_ = 0;
    baseline_.reset();
    baseline_method_ = {};
    for (const Direction direction : kDirections) trees_[direction].give_back();
    for (Borrowed<HierarchyPotential>& potential : hierarchy_potentials_) potential.give_back();
    mixed_potential_.give_back();
    timed_search_.give_back();
}

}  // namespace chemin
