#include "routing/search/path_finder.hpp"

#include "routing/search/baseline.hpp"

namespace chemin {
namespace {

constexpr std::size_t kStepsPerHierarchyQuery = 300;

Components open_components(const Graph& graph, const Weights auto& weights) {
    std::vector<Link> links;
    for (const VertexId tail : graph.vertices()) {
        if (weights.passing(tail) == kInfinity) continue;
        for (const Arc& arc : graph.out[tail]) links.push_back({tail, arc.other});
    }
    return Components::find(Graph::from_links(graph.vertex_count(), std::move(links)));
}

}  // namespace

Cost PathFinder::search(const Method& method, Endpoints ends) {
    const Costing& costing = method.costing;
    settled_ = 0;
    if (method.hierarchy != nullptr) {
        Effort::spend(kStepsPerHierarchyQuery);
        // If the hierarchy finds nothing where there is a path, that path is too long for its 32 bits.
        const Cost cost = note(Engine::hierarchy, hierarchy_, hierarchy_.run(*method.hierarchy, ends));
        if (cost < kInfinity) return cost;
    }
    if (!connects(method, ends)) return kInfinity;
    if (method.baseline) {
        baseline_ = method.baseline;
        return note(Engine::baseline, *baseline_, baseline_->run(ends));
    }
    return costing.is_stored() ? search_plainly(method, costing.index().weights, ends)
                               : search_plainly(method, costing, ends);
}

Cost PathFinder::search_plainly(const Method& method, const Weights auto& weights, Endpoints ends) {
    const Graph& graph = method.costing.network().graph;
    switch (method.algorithm) {
        case Algorithm::dijkstra: return note(Engine::astar, astar_, astar_.run(graph, weights, ends, NoPotential{}));
        case Algorithm::astar:
            return method.costing.network().grid ? search_towards(method, weights, ends, grid_steps_)
                                                 : search_towards(method, weights, ends, beelines_);
        case Algorithm::alt:
            if (method.inflate != 1) return search_towards(method, weights, ends, landmarks_);
            slope_.aim(method.costing, ends);
            return note(Engine::bidirectional, bidirectional_, bidirectional_.run(graph, weights, ends, slope_));
        case Algorithm::ch_potentials: return search_towards(method, weights, ends, hierarchies_);
        default: return note(Engine::bidirectional, bidirectional_, bidirectional_.run(graph, weights, ends, Level{}));
    }
}

template <class P>
Cost PathFinder::search_towards(const Method& method, const Weights auto& weights, Endpoints ends,
                                Potentials<P>& potentials, Cost horizon) {
    const Network& network = method.costing.network();
    std::vector<BoundTerm> terms = method.costing.bound_terms();
    std::erase_if(terms, [](const BoundTerm& term) { return !P::serves(*term.index); });
    for (std::size_t i = 0; i < terms.size(); ++i) {
        // The terms share each target's own cost equally.
        const double divisor = terms[i].factor * static_cast<double>(terms.size());
        std::vector<Seed> targets(ends.targets.begin(), ends.targets.end());
        for (Seed& target : targets) target.cost = static_cast<Cost>(static_cast<double>(target.cost) / divisor);
        potentials[i].aim(network, *terms[i].index, targets);
        terms[i].factor *= method.inflate;
    }
    const auto sum = [&](VertexId vertex) {
        double bound = 0;
        for (std::size_t i = 0; i < terms.size(); ++i)
            bound += terms[i].factor * static_cast<double>(potentials[i](vertex));
        return static_cast<Cost>(std::min(bound, static_cast<double>(kInfinity) / 2));
    };
    return note(Engine::astar, astar_, astar_.run(network.graph, weights, ends, sum, horizon));
}

const SearchTree& PathFinder::explore(const Costing& costing, Endpoints ends, Cost limit) {
    const Method any{costing, Algorithm::astar};
    if (HierarchyPotential::serves(costing.index())) {
        search_towards(any, costing, ends, hierarchies_, limit + 1);
    } else {
        search_towards(any, costing, ends, landmarks_, limit + 1);
    }
    return astar_.tree();
}

std::span<const VertexId> PathFinder::path() {
    path_.clear();
    switch (engine_) {
        case Engine::astar: astar_.path(path_); break;
        case Engine::bidirectional: bidirectional_.path(path_); break;
        case Engine::hierarchy: hierarchy_.path(path_); break;
        case Engine::baseline: baseline_->path(path_); break;
    }
    return path_;
}

bool PathFinder::connects(const Method& method, Endpoints ends) {
    const Network& network = method.costing.network();
    if (method.variant != nullptr)
        return reachability_.connects(
            method.variant->components.get([&] { return open_components(network.graph, method.costing); }), ends);
    const auto find_open = [&] { return open_components(network.graph, network.index(Metric::shortest).weights); };
    return reachability_.connects(
        network.open_components ? network.open_components->get(find_open) : network.components, ends);
}

std::vector<VertexId> PathFinder::search_space() const {
    std::vector<VertexId> settled;
    if (settled_ == 0) return settled;
    if (engine_ == Engine::astar) astar_.tree().list_settled(settled);
    if (engine_ == Engine::hierarchy) hierarchy_.list_settled(settled);
    if (engine_ == Engine::bidirectional) {
        for (const Direction direction : kDirections) bidirectional_.tree(direction).list_settled(settled);
    }
    return settled;
}

}  // namespace chemin
