#pragma once

#include <optional>
#include <vector>

#include "graph/network.hpp"
#include "graph/revisions.hpp"
#include "routing/clock/slowdowns.hpp"
#include "routing/live/live_roads.hpp"
#include "routing/live/road_inventory.hpp"
#include "support/lazy.hpp"

namespace chemin {

/// A metric's weights as they are now, and those stored indexes that still hold for them.
struct LiveMetric {
    StoredWeights weights;
    Beeline beeline;
    /// The beeline and the landmarks were measured for the stored weights. No weight has fallen below this share of
    /// its stored one, so their bounds still hold when they are multiplied by it.
    double bound_share = 1;
    bool is_changed = false;  ///< Whether the weights differ from the stored ones.
};

/// A stored network under the traffic and the standing prices in force. This is what searches run on. Copies share all
/// arrays.
struct LiveNetwork {
    /// Starts with no traffic, at the stored prices.
    explicit LiveNetwork(Network network);

    const Graph& graph() const { return stored.graph; }
    const LiveMetric& metric(Metric which) const { return metrics[stored.metric_slot(which)]; }

    /// Of the whole graph. The stored ones are without what the profile's vehicle is too large for.
    const Components& components_for_any_size() const;

    /// Shares what `earlier`, of the same stored network, derives on first use.
    void share_derived(const LiveNetwork& earlier);

    /// The network must have roads.
    const RoadInventory& inventory() const {
        return lazy_inventory.get([&] { return RoadInventory{stored}; });
    }

    const Slowdowns& slowdowns() const {
        return lazy_slowdowns.get([&] { return Slowdowns{*stored.roads}; });
    }

    /// Recomputes a metric's weights after `roads` has changed. The network must have roads.
    void reweigh(Metric which);

    /// The same when only these directed edges have changed, with `weights` to make the new array. Returns the vertices
    /// whose weights differ. If a weight needs another scale, it changes nothing and returns nothing.
    std::optional<std::vector<VertexId>> reweigh(Metric which, std::span<const DirectedEdge> touched,
                                                 Revisions<Weight, VertexId>& weights);

    Network stored;
    std::optional<LiveRoads> roads;
    std::vector<LiveMetric> metrics;  ///< In the order of `stored.metrics`.
    Lazy<RoadInventory> lazy_inventory{};
    Lazy<Components> lazy_components{};
    Lazy<Slowdowns> lazy_slowdowns{};
};

}  // namespace chemin
