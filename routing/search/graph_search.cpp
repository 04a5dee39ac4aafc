#include "routing/search/graph_search.hpp"

#include "routing/search/beeline_potential.hpp"
#include "routing/search/grid_potential.hpp"
#include "routing/search/landmark_potential.hpp"
#include "routing/search/pocket_watch.hpp"
#include "routing/search/potential_sum.hpp"

namespace chemin {

GraphSearch::GraphSearch(GraphSearchPools& pools)
    : trees_{Borrowed{pools.trees}, Borrowed{pools.trees}},
      hierarchy_potentials_{Borrowed{pools.potentials}, Borrowed{pools.potentials}, Borrowed{pools.potentials},
                            Borrowed{pools.potentials}},
      mixed_potential_{pools.mixed_potentials} {}

Cost GraphSearch::run(const Method& method, Endpoints ends) {
    const Costing& costing = method.costing;
    return costing.is_plain() ? search_graph(method, costing.base().weights, ends)
                              : search_graph(method, costing, ends);
}

template <class Search>
Cost GraphSearch::run_with(Search search, auto&&... arguments) {
    const Cost cost = search.run(arguments...);
    settled_ = search.settled();
    last_search_.emplace<Search>(search);
    return cost;
}

Cost GraphSearch::search_graph(const Method& method, const Weights auto& weights, Endpoints ends) {
    const Graph& graph = method.costing.graph();
    const auto from_both_ends = [&](const AveragePotential auto& potential) {
        return run_with(Bidirectional{tree(Direction::forward), tree(Direction::backward)}, graph, weights, ends,
                        potential);
    };
    switch (method.algorithm) {
        case Algorithm::dijkstra: return run_with(AStar{tree()}, graph, weights, ends, NoPotential{});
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

template <class Result>
Result GraphSearch::with_bound(const Method& method, std::span<const Seed> targets, Direction direction, auto use) {
    if (method.mixed_bound) {
        PotentialSum<MixedPotential> sum;
        mixed_potential_.get().aim(*method.mixed_bound->hierarchy, method.mixed_bound->mix, targets, direction);
        sum.add(mixed_potential_.get(), method.inflate);
        return use(sum);
    }
    const std::vector<HierarchyBound>& bounds = method.bounds;
    PotentialSum<HierarchyPotential> sum;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        HierarchyPotential& potential = hierarchy_potentials_.at(i).get();
        potential.aim(*bounds[i].hierarchy, scaled(targets, bounds[i].factor, bounds[i].share, scaled_targets_),
                      direction);
        sum.add(potential, bounds[i].factor * method.inflate);
    }
    return use(sum);
}

Bound GraphSearch::bound_towards(const Method& method, std::span<const Seed> targets, Direction direction) {
    return with_bound<Bound>(method, targets, direction, std::identity{});
}

Cost GraphSearch::search_by_hierarchies(const Method& method, const Weights auto& weights, Endpoints ends,
                                        Cost horizon) {
    return with_bound<Cost>(method, ends.targets, Direction::forward, [&](auto sum) {
        return run_with(AStar{tree()}, method.costing.graph(), weights, ends,
                        PocketWatch{sum, method.costing, ends, probe_}, horizon);
    });
}

template <class P>
Cost GraphSearch::search_by_metrics(const Method& method, const Weights auto& weights, Endpoints ends, Cost horizon) {
    std::array<P, BoundMix::kMaxTerms> potentials{};
    PotentialSum<P> sum;
    const auto terms = metric_bounds(method.costing, [&](Metric metric) { return P::serves(method, metric); });
    for (std::size_t i = 0; i < terms.size(); ++i) {
        potentials.at(i).aim(method, static_cast<Metric>(terms[i].source),
                             scaled(ends.targets, terms[i].factor, terms[i].share, scaled_targets_));
        sum.add(potentials.at(i), terms[i].factor * method.inflate);
    }
    return run_with(AStar{tree()}, method.costing.graph(), weights, ends, sum, horizon);
}

void GraphSearch::explore(const Method& method, Endpoints ends, Cost limit) {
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
}

void GraphSearch::list_settled(std::vector<VertexId>& vertices) {
    tree(Direction::forward).list_settled(vertices);
    if (std::holds_alternative<Bidirectional>(last_search_)) tree(Direction::backward).list_settled(vertices);
}

void GraphSearch::path(std::vector<VertexId>& vertices) {
    if (auto* search = std::get_if<AStar>(&last_search_)) return search->path(vertices);
    std::get<Bidirectional>(last_search_).path(vertices);
}

void GraphSearch::release() {
    last_search_.emplace<std::monostate>();
    for (const Direction direction : kDirections) trees_[direction].give_back();
    for (Borrowed<HierarchyPotential>& potential : hierarchy_potentials_) potential.give_back();
    mixed_potential_.give_back();
}

}  // namespace chemin
