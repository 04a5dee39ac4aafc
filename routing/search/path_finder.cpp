#include "routing/search/path_finder.hpp"

#include <cassert>

#include "routing/search/beeline_potential.hpp"
#include "routing/search/grid_potential.hpp"
#include "routing/search/landmark_potential.hpp"

namespace chemin {
namespace {

/// What a hierarchy query counts for against the limit on work, in settled vertices of Dijkstra's algorithm.
constexpr std::size_t kStepsPerHierarchyQuery = 300;

/// A `potential_for` argument of `search_towards`, for potentials that are cheap enough to make anew for each search.
template <class P>
auto fresh_potentials() {
    return [all = std::array<P, kMetrics.size()>{}](std::size_t term) mutable -> P& { return all[term]; };
}

auto borrowed_potentials(std::span<Borrowed<HierarchyPotential>> all) {
    return [all](std::size_t term) -> HierarchyPotential& { return all[term].get(); };
}

}  // namespace

PathFinder::PathFinder(SearchPools& pools)
    : trees_{Borrowed{pools.trees}, Borrowed{pools.trees}},
      hierarchy_potentials_{Borrowed{pools.potentials}, Borrowed{pools.potentials}, Borrowed{pools.potentials}} {}

Cost PathFinder::search(const Method& method, Endpoints ends) {
    assert(method.algorithm != Algorithm::automatic);
    assert((method.algorithm == Algorithm::ch || method.algorithm == Algorithm::cch) == (method.hierarchy != nullptr));
    const Costing& costing = method.costing;
    settled_ = 0;
    if (method.hierarchy) {
        WorkLimit::spend(kStepsPerHierarchyQuery);
        // If the hierarchy finds nothing where there is a path, that path is too long for its 32 bits, and a search
        // of the graph finds it below.
        if (const Cost cost = run(&hierarchy_query_, *method.hierarchy, ends); cost < kInfinity) return cost;
    }
    if (!connects(method, ends)) return kInfinity;
    if (is_baseline(method.algorithm)) {
        if (const std::pair wanted{&costing, method.algorithm}; baseline_method_ != wanted) {
            baseline_ = std::make_unique<Baseline>(costing, method.algorithm == Algorithm::bellman_ford);
            baseline_method_ = wanted;
        }
        return run(baseline_.get(), ends);
    }
    return costing.is_plain() ? search_graph(method, costing.base().weights, ends)
                              : search_graph(method, costing, ends);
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
            return method.costing.network().stored.grid
                       ? search_towards(method, weights, ends, fresh_potentials<GridPotential>())
                       : search_towards(method, weights, ends, fresh_potentials<BeelinePotential>());
        case Algorithm::alt:
            if (method.inflate != 1)
                return search_towards(method, weights, ends, fresh_potentials<LandmarkPotential>());
            average_landmarks_.aim(method.costing, ends);
            return from_both_ends(average_landmarks_);
        case Algorithm::ch_potentials:
            return search_towards(method, weights, ends, borrowed_potentials(hierarchy_potentials_));
        default: return from_both_ends(NoAveragePotential{});
    }
}

Cost PathFinder::search_towards(const Method& method, const Weights auto& weights, Endpoints ends, auto potential_for,
                                Cost horizon) {
    using P = std::remove_reference_t<decltype(potential_for(0))>;
    std::vector<BoundTerm> terms = method.costing.bound_terms();
    std::erase_if(terms, [&](const BoundTerm& term) { return !P::serves(method, term.metric); });
    std::array<P*, kMetrics.size()> potentials{};
    for (std::size_t i = 0; i < terms.size(); ++i) {
        // The terms share each target's own cost equally.
        const double divisor = terms[i].factor * static_cast<double>(terms.size());
        std::vector<Seed> targets(ends.targets.begin(), ends.targets.end());
        for (Seed& target : targets) target.cost = static_cast<Cost>(static_cast<double>(target.cost) / divisor);
        potentials[i] = &potential_for(i);
        potentials[i]->aim(method, terms[i].metric, targets);
        terms[i].factor *= method.inflate;
    }
    const auto sum = [&](VertexId vertex) {
        double bound = 0;
        for (std::size_t i = 0; i < terms.size(); ++i)
            bound += terms[i].factor * static_cast<double>((*potentials[i])(vertex));
        return static_cast<Cost>(std::min(bound, static_cast<double>(kInfinity) / 2));
    };
    return run(AStar{tree()}, method.costing.graph(), weights, ends, sum, horizon);
}

void PathFinder::explore(const Method& method, Endpoints ends, Cost limit) {
    const Method exact{.costing = method.costing, .algorithm = Algorithm::astar, .bounds = method.bounds};
    if (HierarchyPotential::serves(exact, exact.costing.metric())) {
        search_towards(exact, exact.costing, ends, borrowed_potentials(hierarchy_potentials_), limit + 1);
    } else {
        search_towards(exact, exact.costing, ends, fresh_potentials<LandmarkPotential>(), limit + 1);
    }
}

std::span<const VertexId> PathFinder::path() {
    path_.clear();
    std::visit(
        [&]<class Search>(Search& search) {
            if constexpr (std::is_pointer_v<Search>) {
                assert(search != nullptr);
                search->path(path_);
            } else {
                search.path(path_);
            }
        },
        last_search_);
    return path_;
}

bool PathFinder::connects(const Method& method, Endpoints ends) {
    return reachability_.connects(
        method.open_components ? method.open_components() : method.costing.network().stored.components, ends);
}

std::vector<VertexId> PathFinder::search_space() {
    std::vector<VertexId> settled;
    if (settled_ == 0 || std::holds_alternative<Baseline*>(last_search_)) return settled;
    if (std::holds_alternative<HierarchyQuery*>(last_search_)) {
        hierarchy_query_.list_settled(settled);
        return settled;
    }
    tree(Direction::forward).list_settled(settled);
    if (std::holds_alternative<Bidirectional>(last_search_)) tree(Direction::backward).list_settled(settled);
    return settled;
}

void PathFinder::release() {
    last_search_.emplace<HierarchyQuery*>(nullptr);
    baseline_.reset();
    baseline_method_ = {};
    for (const Direction direction : kDirections) trees_[direction].give_back();
    for (Borrowed<HierarchyPotential>& potential : hierarchy_potentials_) potential.give_back();
}

}  // namespace chemin
