#include "engine/live_profile.hpp"

#include <atomic>
#include <cassert>
#include <utility>

#include "graph/algorithms/open_components.hpp"
#include "import/countries/time_zones.hpp"
#include "preprocess/hierarchy/cells.hpp"
#include "preprocess/hierarchy/customization.hpp"
#include "preprocess/landmarks.hpp"

namespace chemin {
namespace {

/// A map file may be older than time zones.
Network with_time_zone(Network network) {
    if (network.roads && !network.roads->time_zone) add_time_zones(*network.roads);
    return network;
}

WeightsVersion new_version() {
    static std::atomic<std::uint64_t> last = 0;
    return WeightsVersion{++last};
}

}  // namespace

LiveProfile::LiveProfile(Network stored)
    : network_{with_time_zone(std::move(stored))}, lasting_version_{new_version()} {
    for (std::size_t slot = 0; slot < network_.metrics.size(); ++slot) metrics_.push_back(fresh_hierarchies(slot));
    for (std::size_t slot = 0; slot < metrics_.size(); ++slot)
        without_traffic_.push_back(fresh_hierarchies(slot).stored);
}

LiveProfile::MetricHierarchies LiveProfile::fresh_hierarchies(std::size_t slot) const {
    const MetricIndex& index = network_.stored.metrics[slot];
    const bool stored_holds = index.hierarchy && !network_.metrics[slot].is_changed;
    return {new_version(),
            stored_holds ? std::make_shared<const WeightedHierarchy>(*index.hierarchy, index.weights) : nullptr};
}

void LiveProfile::reweigh(Metric metric) {
    network_.reweigh(metric);
    renew_hierarchies(metric);
}

// Even if the weights turn out the same, traffic may have changed the other quantities of the same paths. So the
// columns of the stored hierarchy are dropped either way.
void LiveProfile::renew_hierarchies(Metric metric) {
    const std::size_t slot = network_.stored.metric_slot(metric);
    metrics_[slot] = fresh_hierarchies(slot);
    if (network_.metrics[slot].is_changed && customizes(metric) && demand_->by_metric[slot])
        customized_hierarchy(metric);
}

// Reading first keeps the cores from fighting over the cache line.
void LiveProfile::note_demand(Metric metric) const {
    std::atomic<bool>& is_used = demand_->by_metric[network_.stored.metric_slot(metric)];
    if (!is_used) is_used = true;
}

LiveProfile LiveProfile::with_traffic(std::span<const SegmentSpeed> speeds, const Tariff& tariff) const {
    assert(network_.roads);
    LiveProfile next{network_.stored};
    next.demand_ = demand_;
    next.topology_ = topology_;
    next.cells_ = cells_;
    next.stores_usual_ranks_ = stores_usual_ranks_;
    next.landmarks_ = landmarks_;
    next.network_.share_derived(network_);
    next.first_zooms_ = first_zooms_;
    Revisions<Edge, EdgeId> edges;
    next.applied_speeds_ =
        apply_speeds(*next.network_.roads, *network_.stored.roads, speeds, next.speeds_at_, edges).count;
    next.keep_lasting_version(*this);
    if (next.network_.roads->traffic_count == 0) return next.with_tariff(tariff);
    next.network_.roads->vehicle.tariff = tariff;
    for (const Metric metric : kMetrics) next.reweigh(metric);
    return next;
}

LiveProfile LiveProfile::with_patch(std::span<const SegmentSpeed> speeds, PatchBuffers& buffers) const {
    assert(network_.roads);
    LiveProfile next = *this;
    const AppliedSpeeds applied =
        apply_speeds(*next.network_.roads, *network_.stored.roads, speeds, speeds_at_, buffers.edges);
    if (next.network_.roads->rows.count == 0) {
        next = with_traffic({}, network_.roads->vehicle.tariff);
    } else if (!applied.touched.empty()) {
        const auto closes = [&](const LiveProfile& profile, DirectedEdge directed) {
            return profile.network_.roads->traits(directed).has(Trait::closed);
        };
        if (std::ranges::any_of(applied.touched,
                                [&](DirectedEdge each) { return closes(*this, each) != closes(next, each); }))
            next.open_components_ = {};
        for (const Metric metric : kMetrics) next.patch(metric, applied.touched, buffers);
    }
    next.applied_speeds_ = applied.count;
    next.keep_lasting_version(*this);
    return next;
}

LiveProfile LiveProfile::at_present(std::span<const SegmentSpeed> dated, PatchBuffers& buffers) const {
    LiveProfile later = *this;
    later.speeds_at_ = present();
    return later.with_patch(dated, buffers);
}

void LiveProfile::keep_lasting_version(const LiveProfile& before) {
    const bool is_same = network_.roads->rows.digest_of_lasting == before.network_.roads->rows.digest_of_lasting;
    lasting_version_ = is_same ? before.lasting_version_ : new_version();
}

void LiveProfile::patch(Metric metric, std::span<const DirectedEdge> touched, PatchBuffers& buffers) {
    const std::size_t slot = network_.stored.metric_slot(metric);
    const auto changed = network_.reweigh(metric, touched, buffers.weights[slot]);
    if (!changed) return reweigh(metric);
    const Lazy<WeightedHierarchy> before = metrics_[slot].customized;
    if (!before.is_ready()) return renew_hierarchies(metric);
    metrics_[slot] = fresh_hierarchies(slot);
    metrics_[slot].customized.get([&] {
        const StoredWeights& weights = network_.metric(metric).weights;
        const Hierarchy& old = before.find()->hierarchy();
        return WeightedHierarchy{changed->empty() ? old
                                                  : buffers.hierarchies[slot].customize(topology(), network_.graph(),
                                                                                        old, weights, *changed),
                                 weights};
    });
}

void LiveProfile::prepare(PatchBuffers& buffers) const {
    buffers = {};
    if (network_.roads->traffic_count == 0) return;
    buffers.edges.prepare(network_.roads->edges);
    for (std::size_t slot = 0; slot < metrics_.size(); ++slot) {
        buffers.weights[slot].prepare(network_.metrics[slot].weights.of_vertex.plain());
        if (const WeightedHierarchy* customized = metrics_[slot].customized.find())
            buffers.hierarchies[slot].prepare(customized->hierarchy());
    }
}

LiveProfile LiveProfile::with_tariff(const Tariff& tariff) const {
    assert(network_.roads);
    LiveProfile next = *this;
    if (std::exchange(next.network_.roads->vehicle.tariff, tariff) != tariff) next.reweigh(Metric::cheapest);
    return next;
}

std::vector<WeightsVersion> LiveProfile::versions() const {
    std::vector<WeightsVersion> all{lasting_version_};
    std::ranges::transform(metrics_, std::back_inserter(all), &MetricHierarchies::version);
    return all;
}

bool LiveProfile::customizes(Metric metric) const {
    return network_.stored.is_preprocessed(network_.stored.metric_slot(metric));
}

const WeightedHierarchy* LiveProfile::stored_hierarchy_within(const Weighting& weighting) const {
    const LiveRoads& roads = network_.roads.value();
    const bool is_stored = weighting.metric != Metric::cheapest && !weighting.scale && !weighting.closes_roads() &&
                           !roads.usual_speeds && !weighting.period.value().has_current &&
                           roads.rows.digest_of_lasting == 0 && weighting.period->shut_gates.empty() &&
                           !network_.inventory().has_raised_limits;
    return is_stored && stores_usual_ranks() ? without_traffic_[network_.stored.metric_slot(weighting.metric)].get()
                                             : nullptr;
}

// Hierarchies of the first map format have ranks of their own.
bool LiveProfile::stores_usual_ranks() const {
    return stores_usual_ranks_.get([&] {
        const Network& stored = network_.stored;
        return std::ranges::all_of(stored.metrics, [&](const MetricIndex& index) {
            return !index.hierarchy || is_ranked_for_customization(stored, *index.hierarchy);
        });
    });
}

const CellTree& LiveProfile::cells() const {
    return cells_.get([&] {
        const std::optional<Hierarchy>& stored = network_.stored.metrics.front().hierarchy;
        return find_cells(network_.graph(), stored && stores_usual_ranks() ? *stored : topology().shape);
    });
}

const WeightedHierarchy& LiveProfile::customized_hierarchy(Metric metric) const {
    return of(metric).customized.get([&] {
        const StoredWeights& weights = network_.metric(metric).weights;
        return WeightedHierarchy{customize(topology(), weights), weights};
    });
}

const WeightedHierarchy* LiveProfile::ready_hierarchy(Metric metric) const {
    return of(metric).stored ? of(metric).stored.get() : of(metric).customized.find();
}

const Landmarks& LiveProfile::landmarks(Metric metric) const {
    const Network& stored = network_.stored;
    return landmarks_[stored.metric_slot(metric)].get([&] {
        const MetricIndex& index = stored.metrics[stored.metric_slot(metric)];
        return find_landmarks(stored.components,
                              index.hierarchy ? *index.hierarchy : customize(topology(), index.weights));
    });
}

const CchTopology& LiveProfile::topology() const {
    return topology_.get([&] { return contract_for_customization(network_.stored); });
}

// A closed road is closed under every metric, so any will do.
const Components& LiveProfile::open_components() const {
    return open_components_.get([&] { return find_open_components(network_.graph(), network_.metrics[0].weights); });
}

}  // namespace chemin
