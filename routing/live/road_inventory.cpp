#include "routing/live/road_inventory.hpp"

#include <algorithm>
#include <cassert>
#include <set>

namespace chemin {
namespace {

/// Three times across the map, slowly.
Quantities long_route_in(const Network& network) {
    constexpr std::array<double, kTravelModeNames.size()> kKmPerHour{30, 12, 4};
    constexpr double kLeastMetres = 10'000;
    const Box bounds = network.segments->bounds();
    const Vehicle& vehicle = network.roads->vehicle;
    const Length length = Length::at_least(std::max(3 * metres_between(bounds.min, bounds.max), kLeastMetres));
    const double speed = kKmPerHour[static_cast<std::size_t>(vehicle.mode)];
    const double seconds = length.units() * 3.6 / speed;
    return {.length = length,
            .duration = Duration::at_least(seconds),
            .penalty = Duration::at_least(seconds * (vehicle.highest_factor() - 1)),
            .fuel = vehicle.fuel_for(length, speed)};
}

}  // namespace

RoadInventory::RoadInventory(const Network& network) : long_route{long_route_in(network)} {
    assert(network.roads);
    const Roads& roads = *network.roads;
    std::array<std::vector<Traits>, kHighwayNames.size()> kinds_by_highway;
    const auto add_type = [&](RoadType type) {
        std::vector<Traits>& known = kinds_by_highway.at(static_cast<std::size_t>(type.highway));
        if (std::ranges::find(known, type.kinds) != known.end()) return;
        known.push_back(type.kinds);
        types.push_back(type);
        kinds.set(type.kinds);
    };
    std::array<std::set<double>, kDimensions.size()> distinct_limits;
    const auto add_limit = [&]<std::size_t N>(const Measurements<N>& limit) {
        if (limit == Measurements<N>::unlimited()) return;
        for (std::size_t i = 0; i < N; ++i) distinct_limits[i].insert(limit[kDimensions[i]]);
    };
    for (const DirectedEdge directed : IdRange<DirectedEdge>{2 * roads.edges.size()}) {
        if (!roads.is_open(directed)) continue;
        add_type(RoadType::of(roads, directed));
        has_tolls_per_km |= roads.traits(directed).has(Trait::toll_per_km);
    }
    for (const Road& road : roads.roads) add_limit(road.limit);
    for (const Gate& gate : roads.gates) {
        add_limit(gate.limit);
        has_charges |= gate.charge.get() > Money{};
    }
    if (roads.limits) {
        std::ranges::for_each(roads.limits->of_edges.values, add_limit);
        std::ranges::for_each(roads.limits->of_vertices.values, add_limit);
    }
    for (const ScheduleId paces :
         roads.schedules ? roads.schedules->paces.values.span() : std::span<const ScheduleId>{}) {
        for (const Schedules::Rule& rule : roads.schedules->rules[paces])
            has_raised_limits |= rule.value < Schedules::kStoredPace;
    }
    has_charges |= roads.way_charges.has_value();
    if (has_charges) add_type(kBooth);
    std::ranges::sort(types);
    least_fuel_per_mille = roads.heights ? 0 : std::ranges::min(roads.vehicle.fuel_per_mille);
    for (std::size_t i = 0; i < limits.size(); ++i)
        limits[i].assign(distinct_limits[i].begin(), distinct_limits[i].end());
}

}  // namespace chemin
