#include "routing/isochrone/isochrone.hpp"

#include <fmt/core.h>

#include "engine/results/route_details.hpp"
#include "engine/transit/transit_query.hpp"
#include "graph/algorithms/antimeridian.hpp"
#include "routing/transit/transit_reach.hpp"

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

/// `within(limit)` gives the roads that are reached, or nothing if not even a centre is.
api::Isochrones outline_areas(const Query& query, const Costing& costing, std::span<const Snap> snaps,
                              std::span<const Snap> centres, Direction direction, auto within) {
    api::Isochrones result{{}, waypoints_of(costing.roads(), snaps, query.request())};
    for (const double limit : query.request().limits)
        result.features.push_back({limit, {}, std::string{costing.value_name()}});
    std::vector<std::reference_wrapper<api::Isochrone>> rising(result.features.begin(), result.features.end());
    std::ranges::stable_sort(rising, {}, [](const api::Isochrone& isochrone) { return isochrone.limit; });
    ReachOutliner outliner{costing, centres, direction, rising.size()};
    for (api::Isochrone& isochrone : rising) {
        const std::optional<std::vector<EdgeInterval>> reached = within(isochrone.limit);
        if (!reached) continue;
        std::ranges::transform(cut_at_antimeridian(outliner.outline(*reached)), std::back_inserter(isochrone.areas),
                               area_of);
    }
    return query.stamped(std::move(result));
}

api::Isochrones isochrone_by_transit(Query& query, double highest_limit) {
    constexpr double kMedian = 50;
    const TransitQuery timed{query, Service::isochrone};
    const Direction direction = timed.direction();
    const std::vector<double>& percentiles = query.request().percentiles;
    if (direction == Direction::backward && !timed.begins_on_foot())
        throw Refusal{Code::invalid_options, "With arrive_by, an isochrone by public transport is on foot"};
    if (percentiles.size() > 1) throw Refusal{Code::invalid_options, "An isochrone takes only one of percentiles"};
    const auto seconds = [&](double limit) {
        return transit::Seconds{static_cast<std::int32_t>(std::min<double>(limit, timed.longest_journey().count()))};
    };
    std::vector<transit::Doorstep> starts;
    std::vector<transit::Doorstep> on_foot;
    std::vector<Snap> snaps;
    std::vector<Snap>
        centres;  // A place is too far from its road to be one if that is not reached at the lowest limit.
    const transit::Seconds lowest =
        std::min(seconds(std::ranges::min(query.request().limits)), timed.walking().habits().limit);
    for (const Waypoint& waypoint : query.waypoints()) {
        starts.push_back(timed.at_end(direction).doorstep(query.router().snapper(), waypoint));
        snaps.push_back(on_foot.emplace_back(timed.walking().doorstep(query.router().snapper(), waypoint)).snap);
        if (on_foot.back().approach.units() * timed.walking().habits().pace <= lowest.count())
            centres.push_back(snaps.back());
    }
    if (centres.empty()) centres.push_back(std::ranges::min(snaps, {}, &Snap::metres_away));

    TransitQuery::Workspace workspace{timed, query.workspace()};
    std::vector<transit::Walk> first_stops;
    for (const std::vector<transit::Walk>& own : timed.stops_near(workspace, starts, direction))
        first_stops.insert(first_stops.end(), own.begin(), own.end());
    const std::shared_ptr<const transit::Runs> runs = timed.runs_at(timed.time(), direction);
    const transit::Departures departures = timed.departures(*runs, seconds(highest_limit));
    const transit::TransitReach reach{workspace.raptor.get(), *runs, workspace.rules, departures, first_stops, on_foot};
    const std::size_t rank = departures.rank_of(percentiles.empty() ? kMedian : percentiles.front());
    return outline_areas(query, timed.linked().method().costing, snaps, centres, direction, [&](double limit) {
        std::vector<EdgeInterval> reached = reach.within(query.router().finder(), seconds(limit), rank);
        return reached.empty() ? std::nullopt : std::optional{std::move(reached)};
    });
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
    option::expect_no_transit(request);

    const Costing costing = query.costing().without_penalties();
    std::vector<Snap> centres;
    const auto cost_of = [&](double limit) {
        return static_cast<Cost>(std::min(limit * costing.cost_per_unit(), static_cast<double>(kInfinity) / 2));
    };
    for (const Waypoint& waypoint : query.waypoints())
        centres.push_back(isochrone_centre(query.router(), costing, waypoint, direction));
    const Reach reach{query.router().finder(), costing, centres, direction, cost_of(highest_limit)};
    return outline_areas(query, costing, centres, centres, direction,
                         [&](double limit) { return reach.within(cost_of(limit)); });
}

}  // namespace chemin
