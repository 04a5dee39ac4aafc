#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "engine/weighted_hierarchy.hpp"
#include "graph/cell_tree.hpp"
#include "graph/landmarks.hpp"
#include "preprocess/hierarchy/partial_customization.hpp"
#include "routing/live/traffic.hpp"

namespace chemin {

/// Tells states of the weights apart. A later state has a higher version, and no two share one.
enum class WeightsVersion : std::uint64_t {};

/// The spare arrays that a series of patches to one profile's traffic takes turns with.
struct PatchBuffers {
    Revisions<Edge, EdgeId> edges;
    std::array<Revisions<Weight, VertexId>, kMetrics.size()> weights;
    std::array<PartialCustomizer, kMetrics.size()> hierarchies;
};

/// One profile of a snapshot: its network under the traffic and prices in force, and the indexes that are derived from
/// it. It never changes, though some indexes are only derived on first use. Copies share all that they can.
class LiveProfile {
public:
    /// With no traffic, at the stored prices.
    explicit LiveProfile(Network stored);

    /// The same roads with `speeds` in the place of the traffic in force, and with `tariff`. It must have roads.
    LiveProfile with_traffic(std::span<const SegmentSpeed> speeds, const Tariff& tariff) const;
    /// The same roads with `speeds` added to the traffic in force. Only what they touch is weighed again.
    LiveProfile with_patch(std::span<const SegmentSpeed> speeds, PatchBuffers& buffers) const;
    /// The same with the speeds that hold now. `dated` must be all its rows with dates.
    LiveProfile at_present(std::span<const SegmentSpeed> dated, PatchBuffers& buffers) const;
    /// When one of those next begins or ends.
    Instant valid_until() const {
        return network_.roads ? network_.roads->rows.widened({speeds_at_, speeds_at_ + Duration{1}}).until
                              : Interval::kNever;
    }
    /// Fills the buffers, so that the first patch is as quick as later ones.
    void prepare(PatchBuffers& buffers) const;
    /// The same under another tariff. It must have roads.
    LiveProfile with_tariff(const Tariff& tariff) const;

    const std::string& name() const { return network_.stored.name; }
    bool is_motorised() const { return network_.roads && network_.roads->vehicle.mode == TravelMode::driving; }
    const LiveNetwork& network() const { return network_; }
    bool is_for_wheelchairs() const { return is_on_foot() && network_.roads->wheelchair; }
    bool is_on_foot() const { return network_.roads && network_.roads->vehicle.mode == TravelMode::walking; }
    /// How many of the speeds of the last update named a segment that the vehicle may drive.
    std::size_t applied_speeds() const { return applied_speeds_; }

    /// Of all that a weighting's weights depend on. One with a scale of its own does not depend on standing prices.
    /// One with a period that lies away from now does not depend on the speeds of the moment.
    WeightsVersion version(const Weighting& weighting) const {
        const bool has_standing_prices = !weighting.scale && weighting.metric == Metric::cheapest;
        if (weighting.period && !weighting.period->has_current && !has_standing_prices) return lasting_version_;
        return of(weighting.scale ? Metric::fastest : weighting.metric).version;
    }
    std::vector<WeightsVersion> versions() const;
    /// Whether preprocessing covers the metric, and the map has the order that customization needs.
    bool customizes(Metric metric) const;
    /// The map file's hierarchy. Null if it has none, or if the weights have changed.
    const WeightedHierarchy* stored_hierarchy(Metric metric) const { return of(metric).stored.get(); }
    /// The map file's hierarchy if it has just the weights of a weighting with a period. Otherwise null.
    const WeightedHierarchy* stored_hierarchy_within(const Weighting& weighting) const;
    /// A hierarchy that is customized for the weights in force. The network must have a dissection.
    const WeightedHierarchy& customized_hierarchy(Metric metric) const;
    /// Either of the two, if one is at hand without any work. Otherwise null.
    const WeightedHierarchy* ready_hierarchy(Metric metric) const;
    /// For the stored weights. The first call finds them. `customizes` must hold.
    const Landmarks& landmarks(Metric metric) const;
    /// Notes that requests use a metric. From now on, an update that changes its weights customizes it at once, so that
    /// no request has to wait. A metric that nobody asks for costs updates no time and no memory.
    void note_demand(Metric metric) const;
    /// Shares the notes of `note_demand` with the profile that this one takes the place of.
    void inherit_demand(const LiveProfile& predecessor) { demand_ = predecessor.demand_; }
    /// The network must have a dissection.
    const CchTopology& topology() const;
    /// Null until something has needed it.
    const CchTopology* ready_topology() const { return topology_.find(); }

    /// The network must have a dissection.
    const CellTree& cells() const;

    bool has_closures() const { return network_.roads && network_.roads->closed_count > 0; }
    /// Of the graph without the roads that traffic closes.
    const Components& open_components() const;

    /// For each node of the segment tree, the first zoom at which a map shows a road below it.
    const std::vector<std::uint8_t>& first_zooms(auto derive) const { return first_zooms_.get(derive); }

private:
    struct MetricHierarchies {
        WeightsVersion version;
        std::shared_ptr<const WeightedHierarchy> stored;
        Lazy<WeightedHierarchy> customized{};
    };

    struct Demand {
        std::array<std::atomic<bool>, kMetrics.size()> by_metric{true};  ///< The default metric is taken to be in use.
    };

    const MetricHierarchies& of(Metric metric) const { return metrics_[network_.stored.metric_slot(metric)]; }
    MetricHierarchies fresh_hierarchies(std::size_t slot) const;
    /// Whether the stored hierarchies have the ranks of `topology`.
    bool stores_usual_ranks() const;
    void keep_lasting_version(const LiveProfile& before);
    void reweigh(Metric metric);
    void renew_hierarchies(Metric metric);
    void patch(Metric metric, std::span<const DirectedEdge> touched, PatchBuffers& buffers);

    LiveNetwork network_;
    std::vector<MetricHierarchies> metrics_;
    std::size_t applied_speeds_ = 0;
    Instant speeds_at_ = present();  ///< Requests without a time see the rows of traffic that hold then.
    Lazy<Components> open_components_;
    WeightsVersion lasting_version_;  ///< Of the traffic without the speeds of the moment.
    // These outlast updates.
    std::shared_ptr<Demand> demand_ = std::make_shared<Demand>();
    Lazy<CchTopology> topology_;
    Lazy<CellTree> cells_;
    Lazy<bool> stores_usual_ranks_;
    std::vector<std::shared_ptr<const WeightedHierarchy>>
        without_traffic_;  ///< The stored ones, with columns of their own.
    std::array<Lazy<Landmarks>, kMetrics.size()> landmarks_;
    Lazy<std::vector<std::uint8_t>> first_zooms_;
};

}  // namespace chemin
