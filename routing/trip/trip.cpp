#include "routing/trip/trip.hpp"

#include <fmt/format.h>

#include <cassert>
#include <numeric>

#include "routing/trip/tour.hpp"
#include "support/refusal.hpp"

namespace chemin {
namespace {

CostMatrix costs_between(const Method& method, Router& router, Rphast& rphast,
                         const std::vector<SnapCandidates>& candidates) {
    std::vector<std::size_t> all(candidates.size());
    std::iota(all.begin(), all.end(), 0);
    CostMatrix matrix{all.size(), {}};
    find_table(method, router, rphast, {candidates, all, all}, {}, [&](std::span<Cell> row) {
        for (const Cell& cell : row) matrix.costs.push_back(cell.cost);
    });
    return matrix;
}

/// Reduces every shape of trip to a round tour from one made-up depot. Leaving the depot costs what leaving the fixed
/// start does, reaching it what reaching the fixed end does, and either is free if that end is not fixed.
std::vector<std::size_t> choose_order(const CostMatrix& cost, TripShape shape) {
    using Stop = std::optional<std::size_t>;
    Stop start = shape.starts_at_first ? Stop{0} : std::nullopt;
    Stop end = shape.ends_at_last ? Stop{cost.size - 1} : std::nullopt;
    if (shape.is_round && !(start && end)) start = end = end.value_or(0);

    std::vector<Stop> stops{start};
    for (std::size_t stop = 0; stop < cost.size; ++stop) {
        if (stop != start && stop != end) stops.emplace_back(stop);
    }
    CostMatrix reduced{stops.size(), {}};
    for (const Stop from : stops) {
        for (std::size_t i = 0; i < stops.size(); ++i) {
            const Stop to = i == 0 ? end : stops[i];
            reduced.costs.push_back(from && to ? cost(*from, *to) : 0);
        }
    }
    std::vector<std::size_t> order;
    for (const std::size_t i : find_tour(std::move(reduced))) {
        if (stops[i]) order.push_back(*stops[i]);
    }
    if (end && end != start) order.push_back(*end);
    return order;
}

}  // namespace

Trip find_trip(const Method& method, Router& router, Rphast& rphast, std::span<const Waypoint> waypoints,
               TripShape shape) {
    assert(waypoints.size() >= 2);
    std::vector<SnapCandidates> candidates = router.snapper().candidates(method, waypoints);
    const auto plan = [&]() -> Trip {
        const std::vector<std::size_t> order = choose_order(costs_between(method, router, rphast, candidates), shape);
        std::vector<Waypoint> visited;
        visited.reserve(order.size() + 1);
        for (const std::size_t stop : order) visited.push_back(waypoints[stop]);
        if (shape.is_round) visited.push_back(visited.front());
        return {order, router.route(method, visited, false)};
    };
    try {
        Trip trip = plan();
        // The table chooses fallbacks for each pair alone, but the route uses one snap for each stop. If any stop fell
        // back, plan again with the route's snaps.
        bool fell_back = false;
        for (std::size_t visit = 0; visit < trip.order.size(); ++visit) {
            SnapCandidates& choice = candidates[trip.order[visit]];
            fell_back |= !trip.route.snaps[visit].is_at(choice.front());
            choice.fill(trip.route.snaps[visit]);
        }
        return fell_back ? plan() : trip;
    } catch (const Refusal& refusal) {
        constexpr std::string_view kMessage = "No trip visits all these points: some have no route between them";
        throw Refusal{Code::no_trips, method.costing.closes_roads() || method.costing.varies()
                                          ? fmt::format("{}. {}", kMessage, refusal.what())
                                          : std::string{kMessage}};
    }
}

}  // namespace chemin
