#pragma once

#include <cassert>
#include <span>
#include <string_view>

#include "routing/weights/weighting.hpp"

namespace chemin {

/// The weights of one request on one network. Satisfies `Weights`.
class Costing {
public:
    /// Throws `Refusal` for options that the network cannot serve.
    Costing(const LiveNetwork& network, const Request& request);
    /// `weighting` must have been made for this network.
    Costing(const LiveNetwork& network, Weighting weighting);

    const LiveNetwork& network() const { return *network_; }
    /// The network must have roads.
    const LiveRoads& roads() const {
        assert(network_->roads);
        return *network_->roads;
    }
    const Graph& graph() const { return network_->graph(); }
    const LiveMetric& base() const { return *base_; }
    const Tariff& tariff() const { return tariff_; }
    Metric metric() const { return weighting_.metric; }
    const Weighting& weighting() const { return weighting_; }
    const WeightScale& scale() const { return scale_; }

    /// Whether the weights are the network's own, with no option that changes them.
    bool is_plain() const { return !weighting_.scale && !closes_roads_ && !weighting_.period; }
    /// Whether exclusions, avoided areas or the vehicle's size may close roads.
    bool closes_roads() const { return closes_roads_; }
    bool has_factors() const { return has_factors_; }

    /// Null for a request without a time.
    const Clock* clock() const { return clock_.get(); }
    /// Whether the request has a time, and the time matters. If so, it has weights only `during` a period.
    bool varies() const { return clock_ && varies_in_time(roads()); }

    /// The request's time, for a trip that starts or, with `arrive_by`, ends on this edge. It must have a clock.
    Instant anchor(EdgeId edge) const { return clock_->anchor(roads().zone(edge)); }
    bool depends_on_speed() const { return scale_.rates.cost({.duration{1}, .penalty{1}, .fuel{1}}) > 0; }
    /// The least that a count of `Duration` costs anywhere.
    double least_cost_of_time() const;

    /// No path that the request may take leads between two of these that their condensation does not join.
    const Components& components() const {
        return weighting_.opens_roads() ? network_->components_for_any_size() : network_->stored.components;
    }

    /// Whether the request's own options forbid passing a vertex.
    bool closes(VertexId vertex) const {
        if (!closes_roads_) return false;
        const DirectedEdge directed = roads().directed_edge_of[vertex];
        return !allows(vertex) || !allows_gate_after(directed) || avoids({directed, {}, roads().length(directed)});
    }

    /// The cost from entering a vertex to turning off it, or infinity if the request may not pass it.
    Cost passing(VertexId vertex) const {
        if (is_plain()) return base_->weights.passing(vertex);
        if (closes(vertex)) return kInfinity;
        const DirectedEdge directed = roads().directed_edge_of[vertex];
        const Traits traits = roads().traits(directed);
        if (traits.has(Trait::limited) && !closes_roads_ && !allows(vertex)) return kInfinity;
        if (weighting_.period) return least_passing(vertex);
        if (traits.has(Trait::closed) || (!weighting_.scale && !traits.has(Trait::limited)))
            return base_->weights.passing(vertex);
        const Quantities used = passing_quantities(roads(), directed);
        return has_factors_ ? weigh(used, factor(directed, {}, roads().length(directed))) : weigh(used);
    }

    Cost turning(const Arc& arc) const { return scale_.weigh_turn(arc.cost, weighting_.rounding); }

    /// The cost of `used` where no factor applies.
    Cost weigh(const Quantities& used) const { return scale_.weigh(used, weighting_.rounding); }
    /// Its cost on a road with this `factor`. A charge takes the factor of toll booths instead.
    Cost weigh(Quantities used, double factor) const;

    /// What is minimised, in seconds, metres or money, likewise.
    double value(const Quantities& used) const;
    double value(Quantities used, double factor) const;
    std::string_view value_name() const;

    /// The cost of one second, metre or unit of money.
    double cost_per_unit() const { return scale_.rates.per_unit / static_cast<double>(scale_.divisor); }

    /// What multiplies the weight of a directed edge between two offsets, or of a walk beside it. Turns have no factor.
    double factor(DirectedEdge directed, Length from, Length to) const;
    double factor(DirectedEdge beside, std::span<const Coordinate> walk) const;

    /// Whether the vehicle may be on this directed edge at all.
    bool allows(DirectedEdge directed) const {
        const Traits traits = roads().traits(directed);
        return traits.has(Trait::open) && !traits.has(weighting_.excluded) &&
               !weighting_.barred.has(roads(), directed.edge()) && roads().admits(size_, directed);
    }

    /// Likewise for one of its vertices, which may have a limit of its own.
    bool allows(VertexId vertex) const {
        const DirectedEdge directed = roads().directed_edge_of[vertex];
        return !roads().traits(directed).has(weighting_.excluded) && !weighting_.barred.has(roads(), directed.edge()) &&
               roads().admits(size_, vertex);
    }

    /// Whether it may drive between these offsets, which also depends on avoided areas and on closures by traffic.
    bool allows(VertexId vertex, Length from, Length to) const {
        const DirectedEdge directed = roads().directed_edge_of[vertex];
        return allows(vertex) && !avoids({directed, from, to}) &&
               (weighting_.period
                    ? used({directed, from, to}).has_value()
                    : !(roads().traits(directed).has(Trait::closed) && roads().is_closed(directed, from, to)));
    }
    /// What a drive uses. Nothing if traffic closes the way throughout the costing's period.
    std::optional<Quantities> used(EdgeInterval part) const {
        return weighting_.period ? least_used(*network_, *weighting_.period, part)
                                 : roads().quantities(part.directed, part.from, part.to);
    }

    bool avoids_areas() const { return weighting_.avoided != nullptr; }
    bool avoids(EdgeInterval part) const {
        return avoids_areas() && weighting_.avoided->touch(roads(), part.directed, part.from, part.to);
    }
    bool avoids_all_of(const Box& box) const { return avoids_areas() && weighting_.avoided->cover(box); }
    bool allows(Coordinate place) const { return !(avoids_areas() && weighting_.avoided->cover(place)); }

    bool allows_gate_after(DirectedEdge directed) const {
        const Gate* gate = roads().gate_after(directed);
        return gate == nullptr ||
               (size_.fits(gate->limit) && !(weighting_.excluded.has(Trait::toll) && gate->charge.get() > Money{}));
    }

    /// The weights of all vertices, for a hierarchy. Those that do not fit 32 bits are capped.
    StoredWeights all_weights() const;

    /// A copy that allows the same roads, but weighs them by their length alone.
    Costing by_length() const;

    /// A copy without the profile's penalties on the roads that it shuns, so that a cost is a true travel time.
    Costing without_penalties() const;

    /// A copy without a clock, whose roads are as at their best within a period. Every plain search takes it.
    Costing during(Period period) const;
    /// A copy for a trip at another time. The costing must have a clock.
    Costing at(WrittenTime time) const;
    /// A copy without a time, which allows only the roads that are always open.
    Costing without_clock() const;

private:
    Cost least_passing(VertexId vertex) const;
    bool shuns_roads() const { return scale_.rates.each.penalty > Duration{} && roads().vehicle.highest_factor() > 1; }
    Costing with(Weighting weighting) const;

    const LiveNetwork* network_;
    Weighting weighting_;
    const LiveMetric* base_;
    WeightScale scale_;
    Tariff tariff_;
    Size size_;
    std::shared_ptr<const Clock> clock_;
    bool closes_roads_;
    bool has_factors_;
};

}  // namespace chemin
