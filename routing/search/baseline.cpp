#include "routing/search/baseline.hpp"

#include <cassert>

#include <boost/graph/bellman_ford_shortest_paths.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include "graph/algorithms/search_tree.hpp"

namespace chemin {

struct Baseline::State {
    struct ArcCost {
        Cost cost;
    };
    using BoostGraph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, ArcCost,
                                                          boost::no_property, std::uint32_t, std::uint32_t>;

    /// Boost.Graph's way to end a search early is to throw.
    struct Arrived : std::exception {};

    bool is_bellman_ford;
    const Reweighting* reweighting;  ///< To be undone for Bellman-Ford; otherwise null.
    BoostGraph graph{};
    std::vector<Cost> costs{};
    std::vector<std::uint32_t> parents{};
    std::span<const Seed> targets{};
    Seed best{};
    std::size_t settled = 0;

    Cost potential(VertexId vertex) const { return reweighting != nullptr ? reweighting->potentials[vertex] : 0; }

    void copy_graph(const Costing& costing) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
        std::vector<ArcCost> arc_costs;
        for (const VertexId tail : costing.graph().vertices()) {
            for_each_arc<Direction::forward>(costing.graph(), costing, tail, [&](VertexId head, Cost cost) {
                if (cost >= kInfinity) return;
                pairs.emplace_back(tail.value, head.value);
                arc_costs.push_back({cost - (reweighting != nullptr ? reweighting->surplus(tail, head) : 0)});
            });
        }
        graph = {boost::edges_are_sorted, pairs.begin(), pairs.end(), arc_costs.begin(),
                 static_cast<std::uint32_t>(costing.graph().vertex_count())};
    }

    Cost run_bellman_ford() {
        boost::bellman_ford_shortest_paths(graph, costs.size(), get(&ArcCost::cost, graph), parents.data(),
                                           costs.data(), boost::closed_plus<Cost>{kInfinity}, std::less<Cost>{},
                                           boost::default_bellman_visitor{});
        settled = costs.size() - static_cast<std::size_t>(std::ranges::count(costs, kInfinity));
        for (const auto& [vertex, rest] : targets) {
            const Cost cost = costs[vertex.value] - potential(vertex) + rest;
            if (costs[vertex.value] < kInfinity && cost < best.cost) best = {vertex, cost};
        }
        return best.cost;
    }

    struct Visitor : boost::default_dijkstra_visitor {
        State* state;

        void examine_vertex(std::uint32_t vertex, const BoostGraph& /*graph*/) const {
            const Cost cost = state->costs[vertex];
            if (cost >= state->best.cost) throw Arrived{};
            ++state->settled;
            for (const Seed& target : state->targets) {
                if (target.vertex.value == vertex && cost + target.cost < state->best.cost)
                    state->best = {target.vertex, cost + target.cost};
            }
        }
    };
};

Baseline::Baseline(const Costing& costing, bool is_bellman_ford) : state_{std::make_unique<State>()} {
    const std::optional<Reweighting>& reweighting = costing.network().stored.reweighting;
    state_->is_bellman_ford = is_bellman_ford;
    state_->reweighting = is_bellman_ford && reweighting ? &*reweighting : nullptr;
    state_->copy_graph(costing);
}

Baseline::~Baseline() = default;

Cost Baseline::run(Endpoints ends) {
    State& state = *state_;
    state.costs.assign(num_vertices(state.graph), kInfinity);
    state.parents.resize(state.costs.size());
    state.targets = ends.targets;
    state.best = {{}, kInfinity};
    state.settled = 0;

    std::vector<std::uint32_t> sources;
    for (const auto& [vertex, cost] : ends.sources) {
        if (state.costs[vertex.value] == kInfinity) sources.push_back(vertex.value);
        state.costs[vertex.value] = std::min(state.costs[vertex.value], cost + state.potential(vertex));
        state.parents[vertex.value] = VertexId::kNone;
    }
    if (state.is_bellman_ford) return state.run_bellman_ford();

    const auto index = get(boost::vertex_index, state.graph);
    try {
        boost::dijkstra_shortest_paths_no_init(
            state.graph, sources.begin(), sources.end(), make_iterator_property_map(state.parents.begin(), index),
            make_iterator_property_map(state.costs.begin(), index), get(&State::ArcCost::cost, state.graph), index,
            std::less<Cost>{}, std::plus<Cost>{}, Cost{0}, State::Visitor{{}, &state});
    } catch (const State::Arrived&) {
        return state.best.cost;
    }
    return state.best.cost;
}

void Baseline::path(std::vector<VertexId>& vertices) const {
    assert(state_->best.vertex.valid() && vertices.empty());
    for (VertexId vertex = state_->best.vertex; vertex.valid(); vertex = VertexId{state_->parents[vertex.value]}) {
        vertices.push_back(vertex);
    }
    std::ranges::reverse(vertices);
}

std::size_t Baseline::settled() const { return state_->settled; }

}  // namespace chemin
