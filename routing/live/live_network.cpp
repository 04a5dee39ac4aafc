#include "routing/live/live_network.hpp"

#include <algorithm>
#include <cassert>

namespace chemin {
namespace {

LiveMetric as_stored(const MetricIndex& index) { return {index.weights, index.beeline, index.landmarks}; }

/// The least ratio of an arc's weight now to its weight before.
double least_share(const Graph& graph, const StoredWeights& before, const StoredWeights& now) {
    auto least = static_cast<double>(std::numeric_limits<Weight>::max());
    for (const VertexId tail : graph.vertices()) {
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
    for (const MetricIndex& index : stored.metrics) metrics.push_back(as_stored(index));
}

void LiveNetwork::reweigh(Metric which) {
    assert(roads);
    const MetricIndex& index = stored.metrics[stored.metric_slot(which)];
    const StoredWeights weights = StoredWeights::on_roads(*roads, Rates::of(which, roads->vehicle.tariff));
    metrics[stored.metric_slot(which)] =
        are_equal(weights, index.weights)
            ? as_stored(index)
            : LiveMetric{weights, index.beeline, index.landmarks, least_share(graph(), index.weights, weights), true};
}

}  // namespace chemin
