#pragma once

#include <cassert>

#include "routing/live/live_network.hpp"
#include "routing/weight_options.hpp"

namespace chemin {

/// One term of a lower bound: the distance under one of the network's own metrics, times a factor.
struct BoundTerm {
    Metric metric;
    double factor;
};

/// The weights of one request on one network. Satisfies `Weights`.
class Costing {
public:
    /// Throws `Refusal` for options that the network cannot serve.
    Costing(const LiveNetwork& network, const WeightOptions& options);

    const LiveNetwork& network() const { return *network_; }
    /// The network must have roads.
    const LiveRoads& roads() const {
        assert(network_->roads);
        return *network_->roads;
    }
    const Graph& graph() const { return network_->graph(); }
    const LiveMetric& base() const { return *base_; }
    const Tariff& tariff() const { return tariff_; }
    Metric metric() const { return metric_; }

    /// Whether the weights are the network's own, with no option that changes them.
    bool is_plain() const { return !repriced_ && !filtered_; }

    /// Whether no option changes the network's own weights, except perhaps by excluding kinds of road.
    bool only_excludes() const { return !repriced_ && !avoided_ && (!filtered_ || size_ == roads().vehicle.size); }
    Traits excluded() const { return excluded_; }

    /// The cost from entering a vertex to turning off it, or infinity if the request may not pass it.
    Cost passing(VertexId vertex) const {
        if (is_plain()) return base_->weights.passing(vertex);
        const DirectedEdge directed = roads().directed_edge_of[vertex];
        if (filtered_ && !(allows(directed, {}, roads().length(directed)) && allows_gate_after(directed)))
            return kInfinity;
        if (!repriced_ || roads().traits(directed).has(Trait::closed)) return base_->weights.passing(vertex);
        return scale_.rates.cost(passing_quantities(roads(), directed));
    }

    Cost turning(const Arc& arc) const { return scale_.weigh_turn(arc.cost); }
    Cost weigh(const Quantities& used) const { return scale_.weigh(used); }

    /// What is minimised, in seconds, metres or money.
    double value(const Quantities& used) const;
    std::string_view value_name() const;

    /// The cost of one second, metre or unit of money.
    double cost_per_unit() const { return scale_.rates.per_unit / static_cast<double>(scale_.divisor); }

    /// Whether the vehicle may be on this directed edge at all.
    bool allows(DirectedEdge directed) const {
        const Traits traits = roads().traits(directed);
        return traits.has(Trait::open) && !traits.has(excluded_) &&
               (!traits.has(Trait::limited) || size_.fits(roads().road(directed).limit));
    }

    /// Whether it may drive between these offsets, which also depends on avoided areas and on closures by traffic.
    bool allows(DirectedEdge directed, Length from, Length to) const {
        return allows(directed) && !(avoided_ && avoided_->touch(roads(), directed, from, to)) &&
               !(roads().traits(directed).has(Trait::closed) && roads().is_closed(directed, from, to));
    }

    bool avoids_areas() const { return avoided_ != nullptr; }
    bool avoids_all_of(const Box& box) const { return avoided_ && avoided_->cover(box); }
    bool allows(Coordinate place) const { return !(avoided_ && avoided_->cover(place)); }

    bool allows_gate_after(DirectedEdge directed) const {
        const Gate* gate = roads().gate_after(directed);
        return gate == nullptr ||
               (size_.fits(gate->limit) && !(excluded_.has(Trait::toll) && gate->charge.get() > Money{}));
    }

    /// Terms whose sum never exceeds this request's cost between any two vertices. They let A* use the network's
    /// indexes under the request's own prices. There may be none.
    std::vector<BoundTerm> bound_terms() const;

    /// A copy that allows the same roads, but weighs them by their length.
    Costing by_length() const;
    /// A copy without the profile's penalties on the roads that it shuns, so that a cost is a true travel time.
    Costing without_penalties() const;

private:
    void reprice(const Rates& rates);
    void fit_vehicle(const WeightOptions& options);
    bool shuns_roads() const { return scale_.rates.each.penalty > Duration{} && roads().vehicle.highest_factor() > 1; }

    const LiveNetwork* network_;
    const LiveMetric* base_;
    Metric metric_;
    WeightScale scale_;
    Tariff tariff_;
    Size size_;
    Traits excluded_;
    std::shared_ptr<const AvoidedAreas> avoided_;
    bool repriced_ = false;  ///< Whether the rates differ from those of `base_`.
    bool filtered_ = false;  ///< Whether exclusions, avoided areas or the vehicle's size may close roads.
};

}  // namespace chemin
