#include "routing/live/live_network.hpp"

#include <algorithm>
#include <cassert>

#include "graph/algorithms/connectivity.hpp"

namespace chemin {
namespace {

/// The least ratio of an arc's weight now to its weight before, among the arcs out of some vertices.
double least_share(const Graph& graph, const auto& tails, const StoredWeights& before, const StoredWeights& now) {
    auto least = static_cast<double>(std::numeric_limits<Weight>::max());
    for (const VertexId tail : tails) {
        for (const Arc& arc : graph.out[tail]) {
            const auto old_weight = static_cast<double>(before.passing(tail) + before.turning(arc));
            const auto new_weight = static_cast<double>(now.passing(tail) + now.turning(arc));
            if (new_weight < least * old_weight) least = new_weight / old_weight;
        }
    }
    constexpr double kRoundingMargin = 1 - 1e-9;
    return least * kRoundingMargin;
}

bool are_equal(const StoredWeights& a, const StoredWeights& b) {
    return a.scale.rates == b.scale.rates && a.scale.divisor == b.scale.divisor &&
           std::ranges::equal(a.of_vertex, b.of_vertex);
}

}  // namespace

LiveNetwork::LiveNetwork(Network network) : stored{std::move(network)} {
    if (stored.roads) roads = LiveRoads{*stored.roads};
    for (const MetricIndex& index : stored.metrics) metrics.push_back({index.weights, index.beeline});
}

const Components& LiveNetwork::components_for_any_size() const {
    return lazy_components.get([&] { return find_components(graph()); });
}

void LiveNetwork::share_derived(const LiveNetwork& earlier) {
    lazy_inventory = earlier.lazy_inventory;
    lazy_components = earlier.lazy_components;
    lazy_slowdowns = earlier.lazy_slowdowns;
}

void LiveNetwork::reweigh(Metric which) {
    assert(roads);
    const MetricIndex& index = stored.metrics[stored.metric_slot(which)];
    const StoredWeights weights = StoredWeights::on_roads(*roads, Rates::of(which, roads->vehicle.tariff));
    LiveMetric& live = metrics[stored.metric_slot(which)];
    live.is_changed = !are_equal(weights, index.weights);
    live.weights = live.is_changed ? weights : index.weights;
    live.bound_share = live.is_changed ? least_share(graph(), graph().vertices(), index.weights, weights) : 1;
}

std::optional<std::vector<VertexId>> LiveNetwork::reweigh(Metric which, std::span<const DirectedEdge> touched,
                                                          Revisions<Weight, VertexId>& weights) {
    assert(roads);
    LiveMetric& live = metrics[stored.metric_slot(which)];
    const WeightScale& scale = live.weights.scale;
    if (scale.divisor != WeightScale::divisor_for(scale.rates, 0)) return std::nullopt;
    std::vector<VertexId> changed;
    for (const DirectedEdge directed : touched) {
        const Cost cost = scale.rates.cost(passing_quantities(*roads, directed));
        if (scale.divisor != WeightScale::divisor_for(scale.rates, cost)) return std::nullopt;
        for (const VertexId vertex : roads->vertices(directed)) {
            if (live.weights.of_vertex[vertex] != StoredWeights::weigh(*roads, vertex, scale))
                changed.push_back(vertex);
        }
    }
    if (changed.empty()) return changed;

    const std::span<Weight> draft = weights.begin(live.weights.of_vertex.plain());
    for (const VertexId vertex : changed) {
        draft[vertex.value] = StoredWeights::weigh(*roads, vertex, scale);
        weights.mark(vertex.value, vertex.value + 1);
    }
    live.weights.of_vertex = weights.commit();
    const StoredWeights& at_first = stored.metrics[stored.metric_slot(which)].weights;
    live.bound_share = std::min(live.bound_share, least_share(graph(), changed, at_first, live.weights));
    live.is_changed = true;
    return changed;
}

}  // namespace chemin
