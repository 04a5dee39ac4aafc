#include "routing/isochrone/isochrone.hpp"

#include <fmt/core.h>

#include "engine/results/route_details.hpp"
#include "engine/transit/transit_query.hpp"
#include "graph/algorithms/antimeridian.hpp"
#include "routing/transit/travel_times.hpp"

namespace chemin {
namespace {

api::Area area_of(const Outline& outline) {
    api::Area area;
    for (const std::vector<Vector>& ring : outline) {
        std::vector<api::Place>& corners = &ring == &outline.front() ? area.outline : area.holes.emplace_back();
        for (const Vector point : ring) corners.push_back({point.x, point.y});
    }
    return area;
}

/// `within(limit)` gives the roads that are reached.
api::Isochrones outline_areas(const Query& query, const Costing& costing, std::span<const Snap> centres,
                              Direction direction, auto within) {
    api::Isochrones result{{}, waypoints_of(costing.roads(), centres, query.request())};
    for (const double limit : query.request().limits)
        result.features.push_back({limit, {}, std::string{costing.value_name()}});
    std::vector<std::reference_wrapper<api::Isochrone>> rising(result.features.begin(), result.features.end());
    std::ranges::stable_sort(rising, {}, [](const api::Isochrone& isochrone) { return isochrone.limit; });
    ReachOutliner outliner{costing, centres, direction, rising.size()};
    for (api::Isochrone& isochrone : rising) {
        std::ranges::transform(cut_at_antimeridian(outliner.outline(within(isochrone.limit))),
                               std::back_inserter(isochrone.areas), area_of);
    }
    return query.stamped(std::move(result));
}

api::Isochrones isochrone_by_transit(Query& query, double highest_limit) {
    const TransitQuery timed{query};
    const bool is_forward = timed.direction() == Direction::forward;
    if (!is_forward && !timed.begins_on_foot())
        throw Refusal{Code::invalid_options, "With arrive_by, an isochrone by public transport is on foot"};
    const auto seconds = [](double limit) {
        return transit::Seconds{static_cast<std::int32_t>(std::min<double>(limit, transit::kLongestJourney.count()))};
    };
    std::vector<Snap> centres;
    TransitQuery::Workspace workspace{timed, query.router()};
    std::vector<transit::Walk> first_stops;
    std::vector<transit::Doorstep> on_foot;
    for (const Waypoint& waypoint : query.waypoints()) {
        const transit::Doorstep start = timed.first_leg().doorstep(query.router().snapper(), waypoint);
        std::ranges::copy(is_forward ? timed.first_stops(workspace, start) : timed.last_stops(workspace, start),
                          std::back_inserter(first_stops));
        centres.push_back(timed.walking().doorstep(query.router().snapper(), waypoint).snap);
        if (timed.begins_on_foot()) on_foot.push_back(start);
    }
    const std::shared_ptr<const transit::Runs> runs = timed.runs_at(timed.time(), timed.direction());
    const transit::TransitReach reach{*runs,       workspace.rules, timed.departures(*runs),
                                      first_stops, on_foot,         seconds(highest_limit)};
    return outline_areas(query, timed.walking().costing, centres, timed.direction(),
                         [&](double limit) { return reach.within(query.router().finder(), seconds(limit)); });
}

}  // namespace

api::Isochrones Transaction::isochrone(Places places, const Request& request) const {
    Query query{*this, Service::isochrone, places, request};
    query.expect_coordinates(1, limits().route_coordinates);
    if (request.limits.empty())
        throw Refusal{Code::invalid_options, "The isochrone service needs limits, such as limits=300,600"};
    if (request.limits.size() > limits().isochrone_limits)
        throw Refusal{Code::too_big, fmt::format("limits may have at most {} elements", limits().isochrone_limits)};
    if (request.reverse && !request.depart_at.empty())
        throw Refusal{Code::invalid_options, "A reverse isochrone takes arrive_by, not depart_at"};
    const bool is_reverse = request.reverse || !request.arrive_by.empty();
    const Direction direction = is_reverse ? Direction::backward : Direction::forward;

    const double highest_limit = std::ranges::max(request.limits);
    if (request.transit) return isochrone_by_transit(query, highest_limit);
    TransitQuery::expect_none(request);

    const Costing costing = query.costing().without_penalties();
    std::vector<Snap> centres;
    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    for (const Waypoint& waypoint : query.waypoints())
        centres.push_back(isochrone_centre(query.router(), costing, waypoint, direction));
    const Reach reach{query.router().finder(), costing, centres, direction, cost_of(highest_limit)};
    return outline_areas(query, costing, centres, direction,
                         [&](double limit) { return reach.within(cost_of(limit)); });
}

}  // namespace chemin
