#include "routing/isochrone/isochrone.hpp"

#include <fmt/core.h>

#include "engine/transit/transit_query.hpp"
#include "graph/algorithms/antimeridian.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin {
namespace {

/// `within(limit)` gives the roads that are reached.
void outline_areas(IsochroneResult& result, Direction direction, std::span<const double> limits, auto within) {
    for (const double limit : limits) result.areas.push_back({limit, {}});
    std::vector<std::reference_wrapper<IsochroneResult::Area>> rising(result.areas.begin(), result.areas.end());
    std::ranges::stable_sort(rising, {}, [](const IsochroneResult::Area& area) { return area.limit; });
    ReachOutliner outliner{result.costing, result.centres, direction, limits.size()};
    for (IsochroneResult::Area& area : rising)
        area.outlines = cut_at_antimeridian(outliner.outline(within(area.limit)));
}

IsochroneResult isochrone_by_transit(const TransitQuery& timed, Query& query, std::span<const double> limits) {
    const bool is_forward = timed.direction() == Direction::forward;
    if (!is_forward && !timed.begins_on_foot())
        throw Refusal{Code::invalid_options, "With arrive_by, an isochrone by public transport is on foot"};
    const auto seconds = [](double limit) {
        return transit::Seconds{static_cast<std::int32_t>(std::min<double>(limit, transit::kLongestJourney.count()))};
    };
    IsochroneResult result{{query.result().snapshot, timed.walking().costing}};
    TransitQuery::Workspace workspace{timed, query.router()};
    std::vector<transit::Walk> first_stops;
    std::vector<transit::Doorstep> on_foot;
    for (const Waypoint& waypoint : query.waypoints()) {
        const transit::Doorstep start = timed.first_leg().doorstep(query.router().snapper(), waypoint);
        std::ranges::copy(is_forward ? timed.first_stops(workspace, start) : timed.last_stops(workspace, start),
                          std::back_inserter(first_stops));
        result.centres.push_back(timed.walking().doorstep(query.router().snapper(), waypoint).snap);
        if (timed.begins_on_foot()) on_foot.push_back(start);
    }
    const std::shared_ptr<const transit::Runs> runs = timed.runs_at(timed.time(), timed.direction());
    const transit::TransitReach reach{*runs,       workspace.rules, timed.departures(*runs),
                                      first_stops, on_foot,         seconds(std::ranges::max(limits))};
    outline_areas(result, timed.direction(), limits,
                  [&](double limit) { return reach.within(query.router().finder(), seconds(limit)); });
    return result;
}

}  // namespace

IsochroneResult Engine::isochrone(const Request& request) const {
    Query query{*this, Service::isochrone, request};
    query.expect_coordinates(1, query.limits().route_coordinates);
    const std::vector<double>& limits = request.options.limits;
    if (limits.empty())
        throw Refusal{Code::invalid_options, "The isochrone service needs limits, such as limits=300,600"};
    if (limits.size() > query.limits().isochrone_limits)
        throw Refusal{Code::too_big,
                      fmt::format("limits may have at most {} elements", query.limits().isochrone_limits)};
    if (request.options.reverse && !request.options.depart_at.empty())
        throw Refusal{Code::invalid_options, "A reverse isochrone takes arrive_by, not depart_at"};
    const bool is_reverse = request.options.reverse || !request.options.arrive_by.empty();
    const Direction direction = is_reverse ? Direction::backward : Direction::forward;

    if (request.options.transit)
        return isochrone_by_transit(TransitQuery{*this, query, request.options}, query, limits);
    TransitQuery::expect_none(request.options);

    IsochroneResult result{{query.result().snapshot, query.costing().without_penalties()}};
    const Costing& costing = result.costing;
    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    for (const Waypoint& waypoint : query.waypoints())
        result.centres.push_back(isochrone_centre(query.router(), costing, waypoint, direction));
    const Reach reach{query.router().finder(), costing, result.centres, direction, cost_of(std::ranges::max(limits))};
    outline_areas(result, direction, limits, [&](double limit) { return reach.within(cost_of(limit)); });
    return result;
}

}  // namespace chemin
