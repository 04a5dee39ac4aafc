#pragma once

#include "graph/network.hpp"
#include "routing/avoided_areas.hpp"

namespace chemin {

/// What a request may change without new preprocessing. What is not given stays as the profile has it.
struct Wishes {
    Metric metric = Metric::fastest;
    std::array<std::optional<double>, kTariffFields.size()> tariff{};
    std::array<std::optional<double>, kDimensions.size()> size{};
    Traits excluded{};
    std::vector<Polygon> avoided{};
};

/// Stored distances that, times their factors and added up, never exceed the distances of a request.
struct BoundTerm {
    const MetricIndex* index;
    double factor;
};

/// The weights of one request on one network. Satisfies `Weights`.
class Costing {
public:
    /// Throws `Refusal` for wishes that the network cannot serve.
    Costing(const Network& network, const Wishes& wishes);

    const Network& network() const { return *network_; }
    const Roads& roads() const { return *network_->roads; }
    const MetricIndex& index() const { return *index_; }
    const Tariff& tariff() const { return tariff_; }
    Metric metric() const { return metric_; }

    /// Whether the weights are the network's own, which a hierarchy can serve.
    bool is_stored() const { return !repriced_ && !filtered_; }

    /// Null unless the request only excludes kinds of road, and these can have a hierarchy of their own.
    const Exclusions::Variant* variant() const;

    Cost passing(VertexId vertex) const {
        if (is_stored()) return index_->weights.passing(vertex);
        const Course course = roads().course_of[vertex];
        if (filtered_ && !(allows(course, {}, roads().length(course)) && allows_gate_after(course))) return kInfinity;
        if (!repriced_ || roads().traits(course).has(Trait::closed)) return index_->weights.passing(vertex);
        return scale_.rates.cost(passing_quantities(roads(), course));
    }

    Cost turning(const Arc& arc) const { return scale_.weigh_turn(arc.cost); }
    Cost weigh(const Quantities& used) const { return scale_.weigh(used); }

    /// What is minimised, in seconds, metres or money.
    double value(const Quantities& used) const;
    std::string_view value_name() const;

    /// The cost of one second, metre or unit of money.
    double cost_per_unit() const { return scale_.rates.per_unit / static_cast<double>(scale_.divisor); }

    /// Whether the vehicle may be on this course at all.
    bool allows(Course course) const {
        const Traits traits = roads().traits(course);
        return traits.has(Trait::open) && !traits.has(excluded_) &&
               (!traits.has(Trait::limited) || size_.fits(roads().road(course).limit));
    }

    bool allows(Course course, Length from, Length to) const {
        return allows(course) && !(avoided_ && avoided_->touch(roads(), course, from, to)) &&
               !(roads().traits(course).has(Trait::closed) && roads().is_closed(course, from, to));
    }

    bool avoids_areas() const { return avoided_ != nullptr; }
    bool allows(Coordinate place) const { return !(avoided_ && avoided_->cover(place)); }

    bool allows_gate_after(Course course) const {
        const Gate* gate = roads().gate_after(course);
        return gate == nullptr ||
               (size_.fits(gate->limit) && !(excluded_.has(Trait::toll) && gate->charge.get() > Money{}));
    }

    std::vector<BoundTerm> bound_terms() const;
    /// The same roads, weighed by their length.
    Costing by_length() const;
    /// The same, but a second counts as one on every road, whichever the profile shuns.
    Costing impartial() const;

private:
    void reprice(const Rates& rates);
    void fit_vehicle(const Wishes& wishes);
    bool shuns_roads() const { return scale_.rates.each.penalty > Duration{} && roads().vehicle.highest_factor() > 1; }

    const Network* network_;
    const MetricIndex* index_;
    Metric metric_;
    WeightScale scale_;
    Tariff tariff_;
    Size size_;
    Traits excluded_;
    std::shared_ptr<const AvoidedAreas> avoided_;
    bool repriced_ = false;
    bool filtered_ = false;
};

}  // namespace chemin
