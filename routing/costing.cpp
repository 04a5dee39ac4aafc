#include "routing/costing.hpp"

#include <fmt/core.h>

#include "routing/refusal.hpp"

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

Costing::Costing(const Network& network, const Wishes& wishes)
    : network_{&network},
      index_{&network.index(wishes.metric)},
      metric_{wishes.metric},
      scale_{index_->weights.scale},
      excluded_{wishes.excluded},
      filtered_{!wishes.excluded.empty() || !wishes.avoided.empty()} {
    if (!network.roads) {
        const auto is_given = [](const std::optional<double>& wish) { return wish.has_value(); };
        if (filtered_ || std::ranges::any_of(wishes.tariff, is_given) || std::ranges::any_of(wishes.size, is_given)) {
            throw Refusal{Code::invalid_options, "Prices, sizes and exclusions need a map of roads"};
        }
        return;
    }
    fit_vehicle(wishes);
    for (const Polygon& polygon : wishes.avoided) refuse_if_swapped(polygon, network.segments->bounds());
    if (!wishes.avoided.empty()) avoided_ = std::make_shared<const AvoidedAreas>(wishes.avoided);

    tariff_ = roads().vehicle.tariff;
    for (std::size_t i = 0; i < kTariffFields.size(); ++i) {
        if (wishes.tariff[i]) tariff_.*kTariffFields[i].second = *wishes.tariff[i];
    }
    if (const Rates rates = Rates::of(metric_, tariff_); rates != scale_.rates) reprice(rates);
}

// A request's own rates need not fit 32 bits, so they are not rounded.
void Costing::reprice(const Rates& rates) {
    repriced_ = true;
    scale_ = {rates, 1, rates.each.duration.count << WeightScale::kTurnShift};
}

void Costing::fit_vehicle(const Wishes& wishes) {
    const Size& own = roads().vehicle.size;
    size_ = own;
    for (const Dimension dimension : kDimensions) {
        if (const std::optional<double> wish = wishes.size[static_cast<std::size_t>(dimension)])
            size_.set(dimension, *wish);
        if (size_[dimension] >= own[dimension]) continue;
        throw Refusal{
            Code::invalid_value,
            fmt::format("{0}={1} is below the {2} of profile {3}, whose map lacks the roads that only smaller "
                        "vehicles can use; import a profile with {0} = {1}",
                        name_of(dimension), size_[dimension], own[dimension], network_->name)};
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

// As much of the stored price as fits under the request's rates; then time and length bound what is left of those.
std::vector<BoundTerm> Costing::bound_terms() const {
    if (!repriced_) return {{index_, 1}};
    const Quantities& wanted = scale_.rates.each;
    const WeightScale& stored = index_->weights.scale;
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
        {index_, share * static_cast<double>(stored.divisor)},
        {&network_->index(Metric::fastest), rest(&Quantities::duration) / vehicle.highest_factor()},
        {&network_->index(Metric::shortest), std::min(rest(&Quantities::fuel) * thriftiest, rest(&Quantities::ferry))}};
    constexpr double kRoundingMargin = 1 - 1e-9;
    for (BoundTerm& term : terms) term.factor *= kRoundingMargin;
    std::erase_if(terms, [](const BoundTerm& term) { return term.factor < 1; });
    return terms;
}

Costing Costing::by_length() const {
    Costing copy = *this;
    copy.metric_ = Metric::shortest;
    copy.index_ = &network_->index(Metric::shortest);
    copy.scale_ = copy.index_->weights.scale;
    copy.repriced_ = false;
    return copy;
}

Costing Costing::impartial() const {
    Costing copy = *this;
    if (!shuns_roads()) return copy;
    Rates rates = scale_.rates;
    rates.each.penalty = {};
    copy.reprice(rates);
    return copy;
}

const Exclusions::Variant* Costing::variant() const {
    const bool only_excludes = !excluded_.empty() && !repriced_ && !avoided_ && size_ == roads().vehicle.size;
    return only_excludes && network_->dissection ? index_->exclusions.claim(excluded_) : nullptr;
}

}  // namespace chemin
