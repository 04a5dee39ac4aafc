#pragma once

#include <optional>
#include <string>

#include "graph/components.hpp"
#include "graph/grid.hpp"
#include "graph/hierarchy.hpp"
#include "graph/landmarks.hpp"
#include "graph/roads.hpp"
#include "graph/segment_tree.hpp"
#include "graph/weights.hpp"

namespace chemin {

/// No arc costs less than `cost_per_metre` times its straight length in the plane round `origin`.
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
    std::optional<Landmarks> landmarks;

    /// The number in an index's name is its version. A reader takes any other for missing.
    static void fields(auto& self, auto visit) {
        visit("weights", self.weights);
        visit("beeline", self.beeline);
        visit("wanted", self.wanted);
        visit("hierarchy1", self.hierarchy);
        visit("landmarks1", self.landmarks);
    }
};

/// A nested dissection order. It serves all weights, and the rest of a customizable hierarchy is quick to derive from
/// it.
struct Dissection {
    Array<VertexId> order;

    static void fields(auto& self, auto visit) { visit("order", self.order); }
};

/// For a graph with negative arcs. Each stored arc weighs its own weight plus the potential of its tail less that of
/// its head, which is never negative and changes no shortest path (Johnson, 1977).
struct Reweighting {
    Array<Cost, VertexId> potentials;

    /// What the stored weights add to any path between these two.
    Cost surplus(VertexId from, VertexId to) const { return potentials[from] - potentials[to]; }

    static void fields(auto& self, auto visit) { visit("potentials", self.potentials); }
};

/// What the map file holds of one profile's roads, or of one plain graph.
struct Network {
    std::string name;
    Graph graph;
    Array<Coordinate, VertexId> places;  ///< Where each vertex is entered. Empty for a graph without coordinates.
    std::optional<Roads> roads;

    Components components;
    std::optional<SegmentTree> segments;
    std::vector<MetricIndex> metrics;  ///< In the order of `kMetrics`. A plain graph has one, which serves for all.

    std::optional<Dissection> dissection{};
    std::optional<Grid> grid{};
    std::optional<Reweighting> reweighting{};

    std::size_t metric_slot(Metric metric) const { return roads ? static_cast<std::size_t>(metric) : 0; }
    std::string_view metric_name(std::size_t index) const { return roads ? kMetricNames[index] : "weight"; }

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

/// The content of a map file.
struct Map {
    std::vector<Network> networks;

    static void fields(auto& self, auto visit) { visit("networks", self.networks); }
};

}  // namespace chemin
