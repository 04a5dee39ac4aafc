#pragma once

#include <functional>
#include <span>

#include "routing/weights/costing.hpp"

namespace chemin {

/// What a table knows of one route. Values that were not asked for mean nothing.
struct Cell {
    Cost cost = kInfinity;
    Duration duration{};
    Length length{};
    double price = 0;

    static Cell of(const Costing& costing, Cost cost, const Quantities& used) {
        return {cost, used.duration, used.length, costing.tariff().price(used).total()};
    }
    bool has_route() const { return cost < kInfinity; }

    /// A cell that a quick search could not tell, as when a value does not fit a hierarchy's 32 bits. `find_table`
    /// computes it again, so its callers never see one.
    static Cell unsettled(Cost cost = kInfinity) { return {cost, {-1}}; }
    bool is_settled() const { return duration >= Duration{}; }
};

/// What is used between entering a vertex and turning off it. Nothing, if traffic closes it.
inline Quantities used_in_passing(const Costing& costing, VertexId vertex) {
    const LiveRoads& roads = costing.roads();
    const DirectedEdge directed = roads.directed_edge_of[vertex];
    Quantities used = costing.used({directed, {}, roads.length(directed)}).value_or(Quantities{});
    used.charge += roads.charge_after(directed);
    return used;
}

inline Quantities used_on_arc(const Costing& costing, VertexId tail, VertexId head) {
    return used_in_passing(costing, tail) + Quantities{.duration{costing.graph().cost_of_arc(tail, head)}};
}

struct WantedValues {
    bool duration = false;
    bool length = false;
    bool price = false;
};

inline bool cost_is_duration(const Costing& costing) {
    return costing.metric() == Metric::fastest && !costing.weighting().scale && costing.scale().divisor == 1 &&
           costing.roads().vehicle.highest_factor() == 1;
}

inline bool cost_is_length(const Costing& costing) {
    return costing.metric() == Metric::shortest && !costing.weighting().scale;
}

/// Whether a route's cost is all that is `wanted` of it.
inline bool cost_tells_all(const Costing& costing, WantedValues wanted) {
    return !wanted.price && (!wanted.duration || cost_is_duration(costing)) &&
           (!wanted.length || cost_is_length(costing));
}

/// Receives the rows of a table in order, and may change them. So a large table need not be held in memory whole.
using RowSink = std::function<void(std::span<Cell>)>;

}  // namespace chemin
