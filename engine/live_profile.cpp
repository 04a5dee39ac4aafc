#include "engine/live_profile.hpp"

#include <atomic>
#include <cassert>
#include <utility>

#include "preprocess/hierarchy/customization.hpp"
#include "routing/search/open_components.hpp"

namespace chemin {

LiveProfile::LiveProfile(Network stored) : network_{std::move(stored)} {
    for (std::size_t slot = 0; slot < network_.metrics.size(); ++slot) metrics_.push_back(fresh_hierarchies(slot));
}

LiveProfile::MetricHierarchies LiveProfile::fresh_hierarchies(std::size_t slot) const {
    static std::atomic<std::uint64_t> last_version = 0;
    const MetricIndex& index = network_.stored.metrics[slot];
    const bool stored_holds = index.hierarchy && !network_.metrics[slot].is_changed;
    return {WeightsVersion{++last_version},
            stored_holds ? std::make_shared<const WeightedHierarchy>(*index.hierarchy, index.weights) : nullptr};
}

// Even if the weights turn out the same, traffic may have changed the other quantities of the same paths.
void LiveProfile::reweigh(Metric metric) {
    network_.reweigh(metric);
    const std::size_t slot = network_.stored.metric_slot(metric);
    metrics_[slot] = fresh_hierarchies(slot);
    // Now, so that no request has to wait for it.
    if (network_.metrics[slot].is_changed && customizes(metric)) customized_hierarchy(metric);
}

LiveProfile LiveProfile::with_traffic(std::span<const SegmentSpeed> speeds, const Tariff& tariff) const {
    assert(network_.roads);
    LiveProfile next{network_.stored};
    next.topology_ = topology_;
    next.first_zooms_ = first_zooms_;
    next.applied_speeds_ = apply_speeds(*next.network_.roads, speeds);
    if (next.applied_speeds_ == 0) return next.with_tariff(tariff);
    next.has_closures_ = std::ranges::count(speeds, 0, &SegmentSpeed::km_per_hour) > 0;
    next.network_.roads->vehicle.tariff = tariff;
    for (const Metric metric : kMetrics) next.reweigh(metric);
    return next;
}

LiveProfile LiveProfile::with_tariff(const Tariff& tariff) const {
    assert(network_.roads);
    LiveProfile next = *this;
    if (std::exchange(next.network_.roads->vehicle.tariff, tariff) != tariff) next.reweigh(Metric::cheapest);
    return next;
}

bool LiveProfile::customizes(Metric metric) const {
    const Network& stored = network_.stored;
    return stored.dissection && stored.metrics[stored.metric_slot(metric)].wanted;
}

const WeightedHierarchy& LiveProfile::customized_hierarchy(Metric metric) const {
    return of(metric).customized.get([&] {
        const StoredWeights& weights = network_.metric(metric).weights;
        return WeightedHierarchy{customize(topology(), network_.graph(), weights), weights};
    });
}

const WeightedHierarchy* LiveProfile::ready_hierarchy(Metric metric) const {
    return of(metric).stored ? of(metric).stored.get() : of(metric).customized.find();
}

const CchTopology& LiveProfile::topology() const {
    return topology_.get([&] { return contract_for_customization(network_.stored); });
}

// A closed road is closed under every metric, so any will do.
const Components& LiveProfile::open_components() const {
    return open_components_.get([&] { return find_open_components(network_.graph(), network_.metrics[0].weights); });
}

}  // namespace chemin
