#include <fmt/core.h>

#include <numeric>

#include "engine/transit/journey_planner.hpp"
#include "engine/transit/leg_builder.hpp"

namespace chemin {
namespace {

/// The cheapest, and then each that is dearer and sooner.
std::vector<api::Journey> cheapest_first(std::vector<api::Journey> journeys, std::span<const JourneyPlan> plans,
                                         const JourneyPlanner& planner) {
    const auto time_of = [&](std::size_t i) { return planner.end_of(plans[i]); };
    std::vector<std::size_t> order(journeys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        const api::Journey& own = journeys[i];
        return std::tuple{!own.price, own.price ? std::llrint(own.price->total * 1e4) : 0, time_of(i), own.transfers,
                          own.duration};
    });
    std::vector<api::Journey> kept;
    transit::Seconds soonest = transit::kNever;
    for (const std::size_t i : order) {
        if (time_of(i) < std::exchange(soonest, std::min(soonest, time_of(i)))) kept.push_back(std::move(journeys[i]));
    }
    return kept;
}

}  // namespace

api::Journeys Transaction::journey(Places places, const Request& request) const {
    Query query{*this, Service::journey, places, request};
    if (request.stops.empty()) query.expect_coordinates(2, 2);
    TransitQuery transit{query, Service::journey};
    JourneyPlanner planner{query, transit};
    const std::vector<JourneyPlan> plans = planner.plan();

    api::Journeys result;
    for (const JourneyPlan& plan : plans)
        result.journeys.push_back(journey_of(plan, planner.ends(), transit, query.router().snapper()));
    if (request.metric == Metric::cheapest)
        result.journeys = cheapest_first(std::move(result.journeys), plans, planner);
    for (const Direction end : kDirections) {
        if (!planner.ends()[end].doorstep) continue;
        const Snap& snap = planner.ends()[end].doorstep->snap;
        const Roads& roads = transit.at_end(end).costing().roads();
        result.waypoints.push_back({snap.location.place(), std::string{road_name_at(roads, snap)}, snap.metres_away});
    }
    if (const std::uint64_t digest = transit.realtime().digest_of_all)
        result.realtime_version = fmt::format("{:016x}", digest);
    return query.stamped(std::move(result));
}

}  // namespace chemin
