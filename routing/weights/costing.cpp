#include "routing/weights/costing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "routing/clock/conditions.hpp"
#include "support/refusal.hpp"

namespace chemin {
namespace {

Clock clock_for(const Roads& roads, const Request& request) {
    if (!request.depart_at.empty() && !request.arrive_by.empty())
        throw Refusal{Code::invalid_options, "A request may have depart_at or arrive_by, but not both"};
    const bool departs = request.arrive_by.empty();
    return {roads, parse_time(departs ? request.depart_at : request.arrive_by).value(),
            departs ? Direction::forward : Direction::backward, present()};
}

}  // namespace

Costing::Costing(const LiveNetwork& network, const Request& request)
    : Costing{network, Weighting::of(network, request)} {
    tariff_ = with_prices(tariff_, request);
    if (has_time(request)) clock_ = std::make_shared<const Clock>(clock_for(roads(), request));
}

Costing::Costing(const LiveNetwork& network, Weighting weighting)
    : network_{&network},
      weighting_{std::move(weighting)},
      base_{&network.metric(weighting_.metric)},
      scale_{weighting_.scale.value_or(base_->weights.scale)},
      closes_roads_{weighting_.closes_roads()},
      has_factors_{weighting_.has_factors()} {
    if (!network.roads) return;
    tariff_ = roads().vehicle.tariff;
    size_ = weighting_.size ? weighting_.size->smallest : roads().own_size();
}

Cost Costing::weigh(Quantities used, double factor) const {
    // Millions of such roads still sum to less than infinity.
    constexpr double kHighest = 0x1p38;
    if (factor == 1 && (!has_factors_ || used.charge == Money{})) return weigh(used);
    const auto cost = [&](const Quantities& part) { return static_cast<double>(scale_.rates.cost(part)); };
    const Money charge = std::exchange(used.charge, {});
    const double booth = charge == Money{} ? 0 : factor_for(weighting_.factors, kBooth) * cost({.charge = charge});
    const double exact = (factor * cost(used) + booth) / static_cast<double>(scale_.divisor);
    return static_cast<Cost>(std::min(weighting_.rounding == Rounding::up ? std::ceil(exact) : exact, kHighest));
}

double Costing::value(const Quantities& used) const {
    if (metric() == Metric::cheapest) return tariff_.price(used).total();
    return metric() == Metric::shortest ? used.length.units() : (used.duration + used.penalty).units();
}

double Costing::value(Quantities used, double factor) const {
    if (!has_factors_) return value(used);
    const Money charge = std::exchange(used.charge, {});
    return factor * value(used) + factor_for(weighting_.factors, kBooth) * value({.charge = charge});
}

std::string_view Costing::value_name() const {
    if (has_factors_ || shuns_roads()) return "routability";
    return metric() == Metric::fastest ? "duration" : metric() == Metric::shortest ? "distance" : "price";
}

double Costing::factor(DirectedEdge directed, Length from, Length to) const {
    if (!has_factors_) return 1;
    return factor_for(weighting_.factors, RoadType::of(roads(), directed)) *
           (weighting_.areas ? weighting_.areas->along(roads(), directed, from, to) : 1);
}

double Costing::factor(DirectedEdge beside, std::span<const Coordinate> walk) const {
    return factor(beside, {}, {}) * (weighting_.areas ? weighting_.areas->along(walk) : 1);
}

double Costing::least_cost_of_time() const {
    if (scale_.divisor != 1 && weighting_.rounding == Rounding::down) return 0;
    double factor = 1;
    if (has_factors_) {
        for (const RoadType type : network_->inventory().types)
            factor = std::min(factor, factor_for(weighting_.factors, type));
        if (weighting_.areas) factor *= std::min(weighting_.areas->least(), 1.0);
    }
    return factor * static_cast<double>(scale_.rates.each.duration.count) / static_cast<double>(scale_.divisor);
}

Cost Costing::least_passing(VertexId vertex) const {
    if (is_shut(roads(), weighting_.period->shut_gates, vertex)) return kInfinity;
    const DirectedEdge directed = roads().directed_edge_of[vertex];
    const Length length = roads().length(directed);
    std::optional<Quantities> used = this->used({directed, {}, length});
    if (!used) return kInfinity;
    used->charge += roads().charge_after(directed);
    return weigh(*used, factor(directed, {}, length));
}

StoredWeights Costing::all_weights() const {
    std::vector<Weight> weights;
    weights.reserve(graph().vertex_count());
    for (const VertexId vertex : graph().vertices()) {
        const Cost cost = passing(vertex);
        weights.push_back(cost == kInfinity ? StoredWeights::kClosed
                                            : static_cast<Weight>(std::min<Cost>(cost, StoredWeights::kClosed - 1)));
    }
    return {scale_, std::move(weights), weighting_.rounding};
}

Costing Costing::with(Weighting weighting) const {
    Costing copy{*network_, std::move(weighting)};
    copy.tariff_ = tariff_;
    copy.clock_ = clock_;
    return copy;
}

Costing Costing::by_length() const {
    return with({.metric = Metric::shortest,
                 .excluded = weighting_.excluded,
                 .barred = weighting_.barred,
                 .size = weighting_.size,
                 .avoided = weighting_.avoided,
                 .period = weighting_.period});
}

Costing Costing::during(Period period) const {
    Costing copy = *this;
    copy.weighting_.period = std::move(period);
    copy.clock_ = {};
    return copy;
}

Costing Costing::at(WrittenTime time) const {
    Costing copy = *this;
    copy.clock_ = std::make_shared<const Clock>(roads(), time, clock_->direction(), clock_->now());
    return copy;
}

Costing Costing::without_clock() const {
    Weighting weighting = weighting_;
    if (weighting.size) {
        const Size own = roads().own_size();
        Size size = weighting.size->smallest;
        size.set(Dimension::no_clock, own[Dimension::no_clock]);
        weighting.size = size == own ? std::nullopt : std::optional{SizeClass{size, !own.fits(size)}};
    }
    Costing copy = with(std::move(weighting));
    copy.clock_ = {};
    return copy;
}

Costing Costing::without_penalties() const {
    if (!shuns_roads()) return *this;
    Rates rates = Rates::of(Metric::fastest, tariff_);
    rates.each.penalty = {};
    Weighting weighting = weighting_;
    weighting.set_rates(*network_, rates, Rounding::up);
    return with(std::move(weighting));
}

}  // namespace chemin
