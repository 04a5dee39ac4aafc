#pragma once

#include "graph/graph.hpp"
#include "graph/roads.hpp"

namespace chemin {

enum class Rounding : std::uint8_t { down, up };

/// How costs under `rates` become weights of 32 bits. Stored weights are rounded down, so a stored distance times
/// `divisor` never exceeds the exact cost.
struct WeightScale {
    static constexpr int kTurnShift = 10;

    Rates rates;
    Cost divisor = 1;
    Cost turn_factor = Cost{1} << kTurnShift;  ///< The weight of one count of turn time, in fixed point.

    /// Of stored weights, if the dearest edge costs this much.
    static Cost divisor_for(const Rates& rates, Cost highest_cost);

    Cost weigh(const Quantities& used, Rounding rounding = Rounding::down) const {
        return (rates.cost(used) + (rounding == Rounding::up ? divisor - 1 : 0)) / divisor;
    }
    Cost weigh_turn(Weight cost, Rounding rounding = Rounding::down) const {
        return (cost * turn_factor + (rounding == Rounding::up ? (1 << kTurnShift) - 1 : 0)) >> kTurnShift;
    }
    bool operator==(const WeightScale&) const = default;
};

/// The weights of one metric on one graph. Satisfies the `Weights` concept.
struct StoredWeights {
    static constexpr Weight kClosed = std::numeric_limits<Weight>::max();

    WeightScale scale;
    PackedArray<Weight, VertexId> of_vertex;
    Rounding turn_rounding = Rounding::down;  ///< Always down in the map file.

    /// For a graph whose arcs carry the whole cost.
    static StoredWeights on_arcs(const Graph& graph);
    static StoredWeights on_roads(const Roads& roads, const Rates& rates);
    /// `kClosed` if traffic closes the vertex, or if the profile's vehicle is too large for it.
    static Weight weigh(const Roads& roads, VertexId vertex, const WeightScale& scale);

    Cost passing(VertexId vertex) const {
        const Weight weight = of_vertex[vertex];
        return weight == kClosed ? kInfinity : weight;
    }
    Cost turning(const Arc& arc) const { return scale.weigh_turn(arc.cost, turn_rounding); }

    /// Whether every arc of a graph weighs the same under both, whatever the weights stand for.
    bool weighs_like(const StoredWeights& other) const {
        return scale.turn_factor == other.scale.turn_factor && turn_rounding == other.turn_rounding &&
               std::ranges::equal(of_vertex, other.of_vertex);
    }

    static void fields(auto& self, auto visit) {
        visit("scale", self.scale);
        visit("of_vertex", self.of_vertex);
    }
};

/// What is used up between entering a directed edge and turning off it: the whole edge, and the charge at its end.
inline Quantities passing_quantities(const Roads& roads, DirectedEdge directed) {
    Quantities used = roads.quantities(directed);
    used.charge += roads.charge_after(directed);
    return used;
}

}  // namespace chemin
