#pragma once

#include <cassert>
#include <optional>
#include <string>

#include "graph/components.hpp"
#include "graph/grid.hpp"
#include "graph/hierarchy.hpp"
#include "graph/hub_labels.hpp"
#include "graph/roads.hpp"
#include "graph/segment_tree.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// The straight-line bound for A*: no arc costs less than `cost_per_metre` times its length in the `Plane` at `origin`.
struct Beeline {
    Coordinate origin;
    double cost_per_metre = 0;
};

/// A metric's weights, and what speeds up searches under them.
struct MetricIndex {
    StoredWeights weights;
    Beeline beeline;
    bool wanted = true;  ///< Whether preprocessing covers this metric.
    std::optional<Hierarchy> hierarchy;
    std::optional<HubLabels> hub_labels{};  ///< Only beside a hierarchy, which finds their paths.

    /// The digit in an index's section name is its version. A reader treats any other version as a missing index.
    static void fields(auto& self, auto visit) {
        visit("weights", self.weights);
        visit("beeline", self.beeline);
        visit("wanted", self.wanted);
        visit("hierarchy1", self.hierarchy);
        visit("hubs1", self.hub_labels);
    }
};

/// A nested dissection order, from which a customizable contraction hierarchy is quick to derive (Dibbelt, Strasser and
/// Wagner, 2016). It does not depend on the weights.
struct Dissection {
    PackedArray<VertexId, Rank> order;

    static void fields(auto& self, auto visit) { visit("order", self.order); }
};

/// Removes negative arcs (Johnson, 1977). Each stored weight is the original weight plus the potential of the tail
/// minus that of the head. This is never negative, and changes no shortest path.
struct Reweighting {
    Array<Cost, VertexId> potentials;

    /// By how much the stored weight of any path from `from` to `to` exceeds its original weight.
    Cost surplus(VertexId from, VertexId to) const { return potentials[from] - potentials[to]; }

    static void fields(auto& self, auto visit) { visit("potentials", self.potentials); }
};

/// What the map file holds of one profile's roads, or of one plain graph.
struct Network {
    std::string name;
    Graph graph;
    Array<Coordinate, VertexId> places;  ///< Of a plain graph, if it has coordinates. See `place`.
    std::optional<Roads> roads;

    Components components;  ///< Without the arcs out of the vertices that the stored weights close.
    std::optional<SegmentTree> segments;
    std::vector<MetricIndex> metrics;  ///< In the order of `kMetrics`. A plain graph has one, which serves for all.

    std::optional<Dissection> dissection{};
    std::optional<Grid> grid{};
    std::optional<Reweighting> reweighting{};

    bool has_places() const { return roads || !places.empty(); }
    /// Where a vertex is entered. `has_places` must hold.
    Coordinate place(VertexId vertex) const {
        return roads ? roads->start_point(roads->directed_edge_of[vertex]) : places[vertex];
    }

    /// The index of `metric` in `metrics`.
    std::size_t metric_slot(Metric metric) const { return roads ? static_cast<std::size_t>(metric) : 0; }
    /// Whether preprocessing has covered a metric. Its hierarchy can then be customized, and its landmarks found.
    bool is_preprocessed(std::size_t slot) const { return dissection && metrics[slot].wanted; }
    std::string_view metric_name(std::size_t slot) const {
        assert(slot < kMetricNames.size());
        return roads ? kMetricNames[slot] : "weight";
    }

    static void fields(auto& self, auto visit) {
        visit("name", self.name);
        visit("graph", self.graph);
        visit("places", self.places);
        visit("roads", self.roads);
        visit("components", self.components);
        visit("segments", self.segments);
        visit("metrics", self.metrics);
        visit("dissection1", self.dissection);
        visit("grid", self.grid);
        visit("reweighting", self.reweighting);
    }
};

}  // namespace chemin
