#include "routing/costing.hpp"

#include <fmt/core.h>

#include "support/refusal.hpp"

namespace chemin {
namespace {

void refuse_if_swapped(const Polygon& polygon, const Box& map) {
    Box own;
    for (const Coordinate corner : polygon.front()) own.extend(corner);
    if (own.touches(map) || !Box{{own.min.y, own.min.x}, {own.max.y, own.max.x}}.touches(map)) return;
    throw Refusal{
        Code::invalid_value,
        "A polygon of avoid lies outside the map, but would lie inside if swapped; the order is longitude,latitude"};
}

}  // namespace

Costing::Costing(const LiveNetwork& network, const WeightOptions& options)
    : network_{&network},
      base_{&network.metric(options.metric)},
      metric_{options.metric},
      scale_{base_->weights.scale},
      excluded_{options.exclude},
      filtered_{!options.exclude.empty() || !options.avoid.empty()} {
    if (!network.roads) {
        const auto is_given = [&](Dimension dimension) { return options.size(dimension).has_value(); };
        if (filtered_ || options != PriceOptions{} || std::ranges::any_of(kDimensions, is_given)) {
            throw Refusal{Code::invalid_options, "Prices, sizes and exclusions need a map of roads"};
        }
        return;
    }
    fit_vehicle(options);
    for (const Polygon& polygon : options.avoid) refuse_if_swapped(polygon, network.stored.segments->bounds());
    if (!options.avoid.empty()) avoided_ = std::make_shared<const AvoidedAreas>(options.avoid);

    tariff_ = options.applied_to(roads().vehicle.tariff);
    if (const Rates rates = Rates::of(metric_, tariff_); rates != scale_.rates) reprice(rates);
}

// Weights at a request's own rates are never stored in 32 bits, so they need no divisor and are not rounded.
void Costing::reprice(const Rates& rates) {
    repriced_ = true;
    scale_ = {rates, 1, rates.each.duration.count << WeightScale::kTurnShift};
}

void Costing::fit_vehicle(const WeightOptions& options) {
    const Size& own = roads().vehicle.size;
    size_ = own;
    for (const Dimension dimension : kDimensions) {
        if (const std::optional<double> given = options.size(dimension)) size_.set(dimension, *given);
        if (size_[dimension] >= own[dimension]) continue;
        throw Refusal{
            Code::invalid_value,
            fmt::format("{0}={1} is below the {2} of profile {3}, whose map lacks the roads that only smaller "
                        "vehicles can use; import a profile with {0} = {1}",
                        name_of(dimension), size_[dimension], own[dimension], network_->stored.name)};
    }
    filtered_ |= size_ != own;
}

double Costing::value(const Quantities& used) const {
    if (metric_ == Metric::cheapest) return tariff_.price(used).total();
    return metric_ == Metric::shortest ? used.length.units() : (used.duration + used.penalty).units();
}

std::string_view Costing::value_name() const {
    if (metric_ == Metric::fastest) return shuns_roads() ? "routability" : "duration";
    return metric_ == Metric::shortest ? "distance" : "price";
}

// The first term is the largest multiple of the network's metric whose rates all stay within the request's. What
// remains of the request's rates is then bounded by the fastest and the shortest metric.
std::vector<BoundTerm> Costing::bound_terms() const {
    if (!repriced_) return {{metric_, 1}};
    const Quantities& wanted = scale_.rates.each;
    const WeightScale& stored = base_->weights.scale;
    auto share = static_cast<double>(kInfinity);
    Quantities::each(
        [&](std::int64_t rate, std::int64_t stored_rate) {
            if (stored_rate > 0) share = std::min(share, static_cast<double>(rate) / static_cast<double>(stored_rate));
        },
        wanted, stored.rates.each);
    const auto rest = [&](auto Quantities::*field) {
        return static_cast<double>((wanted.*field).count) -
               share * static_cast<double>((stored.rates.each.*field).count);
    };

    const Vehicle& vehicle = roads().vehicle;
    const double thriftiest = *std::ranges::min_element(vehicle.fuel_per_mille) / 1000.0;
    std::vector<BoundTerm> terms{
        {metric_, share * static_cast<double>(stored.divisor)},
        {Metric::fastest, rest(&Quantities::duration) / vehicle.highest_factor()},
        {Metric::shortest, std::min(rest(&Quantities::fuel) * thriftiest, rest(&Quantities::ferry))}};
    constexpr double kRoundingMargin = 1 - 1e-9;
    for (BoundTerm& term : terms) term.factor *= kRoundingMargin;
    std::erase_if(terms, [](const BoundTerm& term) { return term.factor < 1; });
    return terms;
}

Costing Costing::by_length() const {
    Costing copy = *this;
    copy.metric_ = Metric::shortest;
    copy.base_ = &network_->metric(Metric::shortest);
    copy.scale_ = copy.base_->weights.scale;
    copy.repriced_ = false;
    return copy;
}

Costing Costing::without_penalties() const {
    Costing copy = *this;
    if (!shuns_roads()) return copy;
    Rates rates = scale_.rates;
    rates.each.penalty = {};
    copy.reprice(rates);
    return copy;
}

}  // namespace chemin
