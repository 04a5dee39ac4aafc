#include "preprocess/preprocess.hpp"

#include <cassert>

#include <fmt/core.h>

#include "graph/algorithms/open_components.hpp"
#include "graph/algorithms/search_tree.hpp"
#include "preprocess/dissection/dissection.hpp"
#include "preprocess/hierarchy/elimination_tree.hpp"
#include "preprocess/hierarchy/weighted_contraction.hpp"
#include "preprocess/hub_labelling.hpp"
#include "preprocess/segment_packing.hpp"

namespace chemin {
namespace {

/// Finds the least cost per metre of straight line. It is measured on the arcs, not derived from a top speed, so the
/// bound also holds with a fast ferry or a teleport. `places` may be empty.
Beeline measure_beeline(const Graph& graph, const Array<Coordinate, VertexId>& places, const StoredWeights& weights) {
    if (places.empty()) return {};
    Box bounds;
    for (const Coordinate place : places) bounds.extend(place);
    const Plane plane{bounds.centre()};
    auto least = static_cast<double>(std::numeric_limits<Weight>::max());
    for (const VertexId tail : graph.vertices()) {
        for_each_arc<Direction::forward>(graph, weights, tail, [&](VertexId head, Cost weight) {
            const double metres = plane.distance(places[tail], places[head]);
            if (metres > 0) least = std::min(least, static_cast<double>(weight) / metres);
        });
    }
    constexpr double kRoundingMargin = 1 - 1e-9;
    return {bounds.centre(), least * kRoundingMargin};
}

void add_metrics(Network& network, std::span<const Metric> wanted) {
    std::vector<Coordinate> all_places(network.has_places() ? network.graph.vertex_count() : 0);
    for (std::size_t i = 0; i < all_places.size(); ++i) all_places[i] = network.place(VertexId{i});
    const Array<Coordinate, VertexId> places{std::move(all_places)};
    const auto add = [&](const StoredWeights& weights, bool is_wanted) {
        network.metrics.push_back({weights, measure_beeline(network.graph, places, weights), is_wanted, {}});
    };
    if (!network.roads) return add(StoredWeights::on_arcs(network.graph), true);
    for (const Metric metric : kMetrics) {
        add(StoredWeights::on_roads(*network.roads, Rates::of(metric, network.roads->vehicle.tariff)),
            std::ranges::count(wanted, metric) > 0);
    }
}

/// A wanted metric before `slot` that has the same weights, or null. For a walker, the cheapest way is the fastest.
const MetricIndex* earlier_twin(const Network& network, std::size_t slot) {
    for (const MetricIndex& earlier : std::span{network.metrics}.first(slot)) {
        if (earlier.wanted && earlier.weights.weighs_like(network.metrics[slot].weights)) return &earlier;
    }
    return nullptr;
}

void add_hierarchies(Network& network, Progress& progress, const std::function<void()>& spill) {
    // A larger table saves a microsecond. That is a large part of a query on a plain graph, but not of a route on
    // roads.
    const double core_entries_per_vertex = network.roads ? 3 : 14;
    progress.begin(network.name + ": ranks");
    CchTopology ranked =
        rank_vertices(network.graph, network.dissection->order.plain().span(), core_entries_per_vertex);
    ranked.shape.rank_of = ranked.shape.rank_of.packed();
    ranked.shape.vertex_of = ranked.shape.vertex_of.packed();
    network.dissection->order = ranked.shape.vertex_of;  // It is as good an order, so the file needs only the one.
    for (std::size_t i = 0; i < network.metrics.size(); ++i) {
        MetricIndex& index = network.metrics[i];
        if (!index.wanted) continue;
        progress.begin(fmt::format("{}, {}: hierarchy", network.name, network.metric_name(i)));
        spill();
        const MetricIndex* twin = earlier_twin(network, i);
        index.hierarchy = twin != nullptr ? *twin->hierarchy : contract(network.graph, ranked, index.weights, spill);
    }
}

void add_hub_labels(Network& network, Progress& progress, const std::function<void()>& spill) {
    for (std::size_t i = 0; i < network.metrics.size(); ++i) {
        MetricIndex& index = network.metrics[i];
        if (!index.wanted) continue;
        progress.begin(fmt::format("{}, {}: hub labels", network.name, network.metric_name(i)));
        index.hub_labels = label_hubs(*index.hierarchy);
        spill();
    }
}

}  // namespace

void prepare(Network& network, std::span<const Metric> wanted, Progress& progress) {
    assert(network.metrics.empty());
    progress.begin(network.name + ": weights, components");
    add_metrics(network, wanted);
    network.components = find_open_components(network.graph, network.metrics.front().weights);
    if (!network.roads) return;
    progress.begin(network.name + ": spatial index");
    network.segments = pack_segments(*network.roads);
}

void add_indexes(Network& network, IndexChoice choice, Progress& progress, const std::function<void()>& spill) {
    // What is built anew must not be spilled first, or the file would hold both.
    if (choice.dissection) network.dissection = {};
    for (MetricIndex& index : network.metrics) {
        if (choice.hierarchy) index.hierarchy = {};
        if (choice.hub_labels) index.hub_labels = {};
    }
    if (!network.dissection) {
        progress.begin(network.name + ": nested cells");
        spill();
        network.dissection = Dissection{{dissect(network)}};
    }
    const auto lacks_hierarchy = [](const MetricIndex& index) { return index.wanted && !index.hierarchy; };
    if (choice.hierarchy || (choice.hub_labels && std::ranges::any_of(network.metrics, lacks_hierarchy)))
        add_hierarchies(network, progress, spill);
    if (choice.hub_labels) add_hub_labels(network, progress, spill);
}

}  // namespace chemin
