#include "planning/fleet/sides.hpp"

#include "planning/fleet/schedule.hpp"

namespace chemin::fleet {

/// Viterbi's algorithm.
void choose_sides(const Problem& problem, const Vehicle& vehicle, Stops& stops) {
    struct Way {
        LocationId place;
        double cost = 0;
        std::size_t previous = 0;
    };
    const Travel travel = problem.travel(vehicle);
    std::vector<Way> ways{{vehicle.start}};
    std::size_t first = 0;
    const auto extend = [&](IdRange<LocationId> sides) {
        const std::size_t end = ways.size();
        for (const LocationId side : sides) {
            Way best{side, HUGE_VAL};
            for (std::size_t i = first; i < end; ++i) {
                Leg leg = travel.leg(ways[i].place, side, vehicle.shift.open);
                leg.time = travel.usual_time(ways[i].place, side);
                const double cost = ways[i].cost + (leg.time < kNever ? cost_of(vehicle.rates, leg) : leg.time.units());
                if (cost < best.cost) best = {side, cost, i};
            }
            ways.push_back(best);
        }
        first = end;
    };
    const auto only = [](LocationId place) { return IdRange<LocationId>{place.value, place.value + 1}; };
    for (const Stop& stop : stops) extend(stop.task.valid() ? problem.tasks[stop.task].sides() : only(stop.place));
    extend(only(vehicle.end));
    for (std::size_t i = stops.size(), way = ways.back().previous; i-- > 0; way = ways[way].previous)
        stops[i].place = ways[way].place;
}

}  // namespace chemin::fleet
