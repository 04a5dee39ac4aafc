#include "preprocess/preprocess.hpp"

#include <cassert>

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include "graph/algorithms/connectivity.hpp"
#include "graph/algorithms/search_tree.hpp"
#include "preprocess/dissection/dissection.hpp"
#include "preprocess/hierarchy/contraction.hpp"
#include "preprocess/hierarchy/core_table.hpp"
#include "preprocess/hierarchy/customization.hpp"
#include "preprocess/hierarchy/pruning.hpp"
#include "preprocess/hub_labelling.hpp"
#include "preprocess/landmark_selection.hpp"
#include "preprocess/segment_packing.hpp"

namespace chemin {
namespace {

/// Finds the least cost per metre of straight line. It is measured on the arcs, not derived from a top speed, so the
/// bound also holds with a fast ferry or a teleport.
Beeline measure_beeline(const Network& network, const StoredWeights& weights) {
    if (network.places.empty()) return {};
    Box bounds;
    for (const Coordinate place : network.places) bounds.extend(place);
    const Plane plane{bounds.centre()};
    auto least = static_cast<double>(std::numeric_limits<Weight>::max());
    for (const VertexId tail : network.graph.vertices()) {
        for_each_arc<Direction::forward>(network.graph, weights, tail, [&](VertexId head, Cost weight) {
            const double metres = plane.distance(network.places[tail], network.places[head]);
            if (metres > 0) least = std::min(least, static_cast<double>(weight) / metres);
        });
    }
    constexpr double kRoundingMargin = 1 - 1e-9;
    return {bounds.centre(), least * kRoundingMargin};
}

void add_metric(Network& network, const StoredWeights& weights, bool wanted) {
    network.metrics.push_back({weights, measure_beeline(network, weights), wanted, {}, {}});
}

void add_hierarchies(Network& network, Progress& progress, const std::function<void()>& spill) {
    constexpr double kCoreEntriesPerVertex = 14;
    const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
    progress.begin(network.name + ": shortcuts");
    CchTopology topology = contract(network.graph, network.dissection->order.span(), kCoreEntriesPerVertex);
    auto metrics_left = std::ranges::count_if(network.metrics, &MetricIndex::wanted);
    for (std::size_t i = 0; i < network.metrics.size(); ++i) {
        MetricIndex& index = network.metrics[i];
        if (!index.wanted) continue;
        progress.begin(fmt::format("{}, {}: hierarchy", network.name, network.metric_name(i)));
        spill();
        Hierarchy hierarchy = weigh_shortcuts(topology, index.weights, threads);
        // Memory peaks here, so free the arrays that only `weigh_shortcuts` needs after its last call.
        if (--metrics_left == 0) {
            topology.lower_triangles = {};
            topology.upward_arcs = {};
            topology.upper_ends = {};
        }
        spill();
        add_core_table(hierarchy, threads);
        prune(topology, hierarchy);
        index.hierarchy = std::move(hierarchy);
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
    network.components = find_components(network.graph);
    if (!network.roads) return add_metric(network, StoredWeights::on_arcs(network.graph), true);

    for (const Metric metric : kMetrics) {
        const Rates rates = Rates::of(metric, network.roads->vehicle.tariff);
        add_metric(network, StoredWeights::on_roads(*network.roads, rates), std::ranges::count(wanted, metric) > 0);
    }
    progress.begin(network.name + ": spatial index");
    network.segments = pack_segments(*network.roads);
}

void add_indexes(Network& network, IndexChoice choice, Progress& progress, const std::function<void()>& spill) {
    if (choice.dissection || !network.dissection) {
        progress.begin(network.name + ": nested cells");
        spill();
        network.dissection = Dissection{dissect(network)};
    }
    const auto lacks_hierarchy = [](const MetricIndex& index) { return index.wanted && !index.hierarchy; };
    if (choice.hierarchy || (choice.hub_labels && std::ranges::any_of(network.metrics, lacks_hierarchy)))
        add_hierarchies(network, progress, spill);
    if (choice.hub_labels) add_hub_labels(network, progress, spill);
    std::optional<CchTopology> topology;
    for (std::size_t i = 0; choice.landmarks && i < network.metrics.size(); ++i) {
        MetricIndex& index = network.metrics[i];
        if (!index.wanted) continue;
        progress.begin(fmt::format("{}, {}: landmarks", network.name, network.metric_name(i)));
        spill();
        if (!index.hierarchy && !topology) topology = contract_for_customization(network);
        index.landmarks = select_landmarks(
            network.graph,
            index.hierarchy ? *index.hierarchy
                            : customize(*topology, index.weights, tbb::this_task_arena::max_concurrency()),
            progress);
    }
}

}  // namespace chemin
