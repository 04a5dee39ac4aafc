#include "routing/weights/weighting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "support/refusal.hpp"

namespace chemin {
namespace {

void refuse_if_swapped(std::string_view option, const Polygon& polygon, const Box& map) {
    Box own;
    for (const Coordinate corner : polygon.front()) own.extend(corner);
    if (own.touches(map) || !Box{{own.min.y, own.min.x}, {own.max.y, own.max.x}}.touches(map)) return;
    throw Refusal{Code::invalid_value, fmt::format("A polygon of {} lies outside the map, but would lie inside if "
                                                   "swapped; the order is longitude,latitude",
                                                   option)};
}

Size requested_size(const Size& own, const Request& request) {
    Size size = own;
    if (request.weight) {
        const double usual = usual_axle_load(*request.weight);
        const auto [lower, higher] = std::minmax({usual, own[Dimension::axle_load]});
        if (*request.weight != own[Dimension::weight])
            size.set(Dimension::axle_load, *request.weight < own[Dimension::weight] ? lower : higher);
    }
    for (const Dimension dimension : kDimensions) {
        if (size_in(request, dimension)) size.set(dimension, *size_in(request, dimension));
    }
    return size;
}

/// A map without `Limits` lacks the roads that are too small for its vehicle, and all limits on loads.
void refuse_if_unknown(const LiveNetwork& network, const Request& request) {
    if (network.roads->limits) return;
    for (const Dimension dimension : kDimensions) {
        const double own = network.roads->own_size()[dimension];
        const double given = size_in(request, dimension).value_or(own);
        if (dimension > Dimension::weight && given > 0) {
            throw Refusal{
                Code::invalid_options,
                fmt::format("This map file has no limits on {}; import the extract again", name_of(dimension))};
        }
        if (given >= own) continue;
        throw Refusal{Code::invalid_value,
                      fmt::format("{}={} is below the {} of profile {}, and this map file lacks the roads that only "
                                  "smaller vehicles can use; import the extract again",
                                  name_of(dimension), given, own, network.stored.name)};
    }
}

/// Nothing if the class is that of the profile's own vehicle.
std::optional<SizeClass> size_class(const LiveNetwork& network, const Request& request) {
    constexpr double kStep = 0.001;
    refuse_if_unknown(network, request);
    const Size own = network.roads->own_size();
    Size size = requested_size(own, request);
    for (const Dimension dimension : kDimensions) {
        const std::vector<double>& limits = network.inventory().limits[static_cast<std::size_t>(dimension)];
        const auto fitting = std::ranges::lower_bound(limits, size[dimension]);
        const double smallest = fitting == limits.begin() ? 0 : fitting[-1] + kStep;
        size.set(dimension, fitting == std::ranges::lower_bound(limits, own[dimension]) ? own[dimension] : smallest);
    }
    return size == own ? std::nullopt : std::optional{SizeClass{size, !own.fits(size)}};
}

Polygon polygon_of(std::string_view option, const api::Area& area, const Box& bounds) {
    Polygon rings{coordinates_of(area.outline)};
    std::ranges::transform(area.holes, std::back_inserter(rings), coordinates_of);
    refuse_if_swapped(option, rings, bounds);
    return rings;
}

/// One factor for each name, without those that change nothing.
std::vector<Factor> effective_factors(const LiveNetwork& network, const std::map<std::string, double>& given) {
    std::map<RoadType, double> products;
    for (const auto& [name, value] : given) {
        const Factor factor{RoadType::named(name).value(), value};
        if (!network.roads->highways && factor.roads.highway > Highways::kLastByClass) {
            throw Refusal{Code::invalid_options,
                          fmt::format("factors cannot name {0}, since this map file does not tell {0} roads from "
                                      "others; import the extract again",
                                      kHighwayNames[static_cast<std::size_t>(factor.roads.highway)])};
        }
        products.try_emplace(factor.roads, 1).first->second *= factor.value;
    }
    std::vector<Factor> factors;
    for (const auto& [roads, product] : products) {
        if (product < Factor::kLeast || product > Factor::kMost) {
            throw Refusal{
                Code::invalid_value,
                fmt::format("The values of one name in factors must multiply to a number from {} to {}, not {}",
                            Factor::kLeast, Factor::kMost, product)};
        }
        const Factor factor{roads, product};
        const auto is_changed = [&](RoadType type) { return factor.applies_to(type); };
        if (product != 1 && std::ranges::any_of(network.inventory().types, is_changed)) factors.push_back(factor);
    }
    return factors;
}

/// Without the rates of what no road uses.
Rates effective_rates(const RoadInventory& inventory, Rates rates) {
    if (!inventory.has_tolls_per_km) rates.each.toll = {};
    if (!inventory.kinds.has(Trait::ferry)) rates.each.ferry = {};
    if (!inventory.has_charges) rates.each.charge = {};
    return rates;
}

}  // namespace

Weighting Weighting::of(const LiveNetwork& network, const Request& request) {
    Weighting weighting{request.metric};
    const auto is_given = [&](Dimension dimension) { return size_in(request, dimension).has_value(); };
    if (!has_prices(request) && request.exclude.empty() && request.avoid.empty() && request.factors.empty() &&
        request.areas.empty() && std::ranges::none_of(kDimensions, is_given))
        return weighting;
    if (!network.roads)
        throw Refusal{Code::invalid_options, "Prices, sizes, exclusions, factors and times need a map of roads"};

    const RoadInventory& inventory = network.inventory();
    const Box bounds = network.stored.segments->bounds();
    weighting.size = size_class(network, request);
    for (const std::string& word : request.exclude)
        weighting.excluded.set(RoadType::named(word).value_or(RoadType{}).kinds.among(inventory.kinds));
    weighting.barred = BarredTerritories::of(*network.roads, request.exclude);
    std::vector<Polygon> avoided;
    for (const api::Area& area : request.avoid) avoided.push_back(polygon_of("avoid", area, bounds));
    if (!avoided.empty()) weighting.avoided = std::make_shared<const PolygonIndex>(std::move(avoided));
    weighting.factors = effective_factors(network, request.factors);
    std::vector<FactorArea> areas;
    for (const auto& [area, factor, more_parts] : request.areas) {
        areas.push_back({{polygon_of("areas", area, bounds)}, factor});
        for (const api::Area& part : more_parts) areas.back().parts.push_back(polygon_of("areas", part, bounds));
    }
    if (!areas.empty()) weighting.areas = std::make_shared<const FactorAreas>(areas);

    const Rates rates =
        effective_rates(inventory, Rates::of(request.metric, with_prices(network.roads->vehicle.tariff, request)));
    if (weighting.has_factors() ||
        rates != effective_rates(inventory, network.metric(request.metric).weights.scale.rates))
        weighting.set_rates(network, rates, Rounding::up);
    return weighting;
}

const Weighting& Weighting::plain(Metric metric) {
    static const std::array<Weighting, kMetrics.size()> all{{{kMetrics[0]}, {kMetrics[1]}, {kMetrics[2]}}};
    return all[static_cast<std::size_t>(metric)];
}

// The rates of what every road uses are scaled to sum to a power of two, and so is the divisor. If only one of them has
// a rate, an ordinary road's weight is then exact, and a whole multiple of its weight on any other such scale.
void Weighting::set_rates(const LiveNetwork& network, const Rates& rates, Rounding direction) {
    constexpr double kCoarsest = 1 << 4;
    constexpr double kFinest = 1 << 16;
    constexpr double kHighestRate = 1 << 30;
    const auto power_of_two_within = [](double value) { return std::exp2(std::floor(std::log2(value))); };

    double highest_rate = 0;
    Quantities::each([&](std::int64_t rate) { highest_rate = std::max(highest_rate, static_cast<double>(rate)); },
                     rates.each);
    const auto common = static_cast<double>(std::max<Cost>(rates.cost({.length{1}, .duration{1}, .fuel{1}}), 1));
    double highest_factor = 1;
    for (const RoadType type : network.inventory().types)
        highest_factor = std::max(highest_factor, factor_for(factors, type));
    if (areas) highest_factor *= areas->most();
    const double long_route =
        std::max(static_cast<double>(rates.cost(network.inventory().long_route)) / common, 1.0) * highest_factor;
    const double fineness = power_of_two_within(std::clamp(Hierarchy::kMaxDistance / long_route, kCoarsest, kFinest));
    const double sum = power_of_two_within(std::min(std::max(fineness, common), kHighestRate * common / highest_rate));

    WeightScale own{{rates.each, rates.per_unit * sum / common}, std::max<Cost>(std::llround(sum / fineness), 1)};
    Quantities::each([&](std::int64_t& rate) { rate = std::llround(static_cast<double>(rate) * sum / common); },
                     own.rates.each);
    own.turn_factor = own.weigh({.duration{1 << WeightScale::kTurnShift}}, direction);
    scale = own;
    rounding = direction;
}

bool Weighting::weighs_like(const Weighting& other) const {
    if (!scale || !other.scale) return !scale && !other.scale && metric == other.metric;
    return scale->rates.each == other.scale->rates.each && scale->divisor == other.scale->divisor &&
           rounding == other.rounding && factors == other.factors && !areas && !other.areas;
}

bool Weighting::closes_no_more_than(const Weighting& other) const {
    const bool is_no_larger = size ? other.size && size->smallest.fits(other.size->smallest) : !other.opens_roads();
    return excluded.among(other.excluded) == excluded && std::ranges::includes(other.barred.ids, barred.ids) &&
           is_no_larger && !avoided;
}

}  // namespace chemin
