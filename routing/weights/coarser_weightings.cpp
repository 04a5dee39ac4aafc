#include "routing/weights/coarser_weightings.hpp"

#include <algorithm>
#include <cmath>

#include "graph/bound_hierarchy.hpp"

namespace chemin {
namespace {

/// The request's exclusions and size, with these rates and factors.
Weighting bound_for(const Costing& costing, const Quantities& rates, std::vector<Factor> factors = {}) {
    const Weighting& own = costing.weighting();
    Weighting bound{.metric = own.metric,
                    .factors = std::move(factors),
                    .excluded = own.excluded,
                    .barred = own.barred,
                    .size = own.size};
    bound.set_rates(costing.network(), {rates}, Rounding::down);
    return bound;
}

/// Lanes from which any prices can be mixed. Where a toll can be driven round, tolls alone would give a bound of 0, so
/// they come with fuel or time, at about three times the cost of those. A ferry can seldom be driven round.
WeightingSet price_lanes(const Costing& costing) {
    const RoadInventory& inventory = costing.network().inventory();
    // Booths count as they do beside a kilometre of toll road at the profile's own prices.
    constexpr std::int64_t kUnit = 1 << 10;
    const Tariff& tariff = costing.network().stored.roads->vehicle.tariff;
    const double toll_counts_per_charge = tariff.price({.charge{1}}).toll / tariff.price({.toll{1}}).toll;
    const Quantities tolls{
        .toll{inventory.has_tolls_per_km ? 3 * kUnit : 0},
        .charge{inventory.has_charges ? std::llround(3 * kUnit * std::min(toll_counts_per_charge, 1e4)) : 0}};
    const bool has_tolls = tolls != Quantities{} && !costing.weighting().excluded.has(Trait::toll);
    const bool has_ferries = inventory.kinds.has(Trait::ferry) && !costing.weighting().excluded.has(Trait::ferry);

    const Quantities fuel{.fuel{kUnit}};
    const Quantities time{.duration{kUnit}};
    std::vector<Quantities> rates{fuel, time};
    if (has_ferries) rates.push_back({.ferry{kUnit}});
    if (has_tolls) rates.insert(rates.end(), {time + tolls, fuel + tolls});
    rates.insert(rates.end(), {fuel + time, fuel + time + time + time});
    WeightingSet lanes;
    for (std::size_t lane = 0; lane < BoundHierarchy::kLanes; ++lane) lanes.push_back(bound_for(costing, rates[lane]));
    return lanes;
}

/// The first lane has each factor rounded down to a power of two. Each of the others has one of those made higher.
WeightingSet factor_lanes(const Costing& costing, const Rates& rates) {
    std::vector<Factor> lowest = costing.weighting().factors;
    for (Factor& factor : lowest) factor.value = std::exp2(std::floor(std::log2(factor.value)));
    WeightingSet lanes{bound_for(costing, rates.each, lowest)};
    for (std::size_t i = 0; lanes.size() < BoundHierarchy::kLanes; ++i) {
        std::vector<Factor> factors = lowest;
        factors[i % factors.size()].value *= i < factors.size() ? 4 : 1.5;
        lanes.push_back(bound_for(costing, rates.each, std::move(factors)));
    }
    return lanes;
}

}  // namespace

std::vector<WeightingSet> coarser_weightings(const Costing& costing) {
    const Weighting& own = costing.weighting();
    std::vector<WeightingSet> coarser;
    if (!own.scale) {
        // With every road open, one hierarchy is a bound for all vehicles that are smaller than the profile's.
        const std::optional<SizeClass> any_size = own.opens_roads() ? std::optional{SizeClass{{}, true}} : std::nullopt;
        if (any_size) coarser.push_back({{.metric = own.metric, .size = any_size}});
        // One exclusion mostly does far more than the others, or than a size.
        for (const auto& [name, kind] : kRoadKinds) {
            if (own.excluded.has(kind)) coarser.push_back({{.metric = own.metric, .excluded = kind, .size = any_size}});
        }
        if (own.avoided && (own.size || !own.excluded.empty() || !own.barred.empty()))
            coarser.push_back(
                {{.metric = own.metric, .excluded = own.excluded, .barred = own.barred, .size = own.size}});
        return coarser;
    }
    const Tariff& standing = costing.roads().vehicle.tariff;
    if (own.metric == Metric::cheapest && costing.tariff() != standing) {
        // If time is free, the route with the least fuel is the cheapest unless it pays a toll or a ferry.
        if (own.scale->rates.each.duration == Duration{} && !own.has_factors())
            coarser.push_back({bound_for(costing, {.fuel{1}})});
        coarser.push_back(price_lanes(costing));
    } else if (!own.factors.empty()) {
        coarser.push_back(factor_lanes(costing, Rates::of(own.metric, standing)));
    }
    return coarser;
}

}  // namespace chemin
