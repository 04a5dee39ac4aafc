#include <fmt/core.h>

#include "engine/transit/leg_builder.hpp"

namespace chemin {
namespace {

using transit::Seconds;
using transit::Walk;

/// The platforms themselves, and the stops that are reached from them or, backward, from which they are.
std::vector<Walk> stops_round(const JourneyEnd& end, Direction direction, const TransitQuery& query,
                              TransitQuery::Workspace& workspace) {
    std::vector<Walk> walks;
    for (const transit::StopId platform : end.platforms) {
        walks.push_back({platform, {}});
        if (workspace.rules.max_walk == Seconds{}) continue;
        std::ranges::copy_if(query.walking().links->changes(workspace.on_foot, platform, direction),
                             std::back_inserter(walks),
                             [&](const Walk& walk) { return walk.time <= workspace.rules.max_walk; });
    }
    return walks;
}

BothWays<JourneyEnd> ask_between_stops(const std::vector<std::string>& names, const TransitQuery& query,
                                       TransitQuery::Workspace& workspace, transit::JourneyQuestion& question) {
    if (!query.begins_on_foot())
        throw Refusal{Code::invalid_options, "A journey between stops begins on foot; use that profile"};
    BothWays<JourneyEnd> ends{end_at_stop(query.timetable(), names[0]), end_at_stop(query.timetable(), names[1])};
    for (const Direction direction : kDirections)
        question.end_stops[direction] = stops_round(ends[direction], direction, query, workspace);
    for (const Walk& walk : question.end_stops.forward) {
        if (std::ranges::count(ends.backward.platforms, walk.stop) > 0)
            question.on_foot = std::min(question.on_foot.value_or(walk.time), walk.time);
    }
    return ends;
}

BothWays<JourneyEnd> ask_between_places(std::span<const Waypoint> places, const TransitQuery& query,
                                        TransitQuery::Workspace& workspace, transit::JourneyQuestion& question) {
    Snapper& snapper = workspace.router.snapper();
    BothWays<JourneyEnd> ends{
        {{.location = places[0].location.place()}, query.first_leg().doorstep(snapper, places[0])},
        {{.location = places[1].location.place()}, query.walking().doorstep(snapper, places[1])}};
    if (query.begins_on_foot())
        question.on_foot =
            time_between(workspace.on_foot, *ends.forward.doorstep, *ends.backward.doorstep, query.walking().limit);
    // A stop that is farther than the whole walk is of no use.
    question.end_stops = {query.first_stops(workspace, *ends.forward.doorstep, question.on_foot),
                          query.last_stops(workspace, *ends.backward.doorstep, question.on_foot)};
    return ends;
}

[[noreturn]] void refuse_journey(const transit::JourneyQuestion& question, const TransitQuery& query) {
    if (question.end_stops.forward.empty())
        throw Refusal{Code::no_route,
                      fmt::format("No stop lies within {} s of the start", query.first_leg().limit.count())};
    if (question.end_stops.backward.empty())
        throw Refusal{Code::no_route,
                      fmt::format("No stop lies within {} s of the end", query.walking().limit.count())};
    throw Refusal{Code::no_route, "No journey joins these places within a day of that time"};
}

}  // namespace

api::Journeys Transaction::journey(Places places, const Request& request) const {
    Query query{*this, Service::journey, places, request};
    if (request.stops.empty()) query.expect_coordinates(2, 2);
    const TransitQuery transit{query};
    if (!request.stops.empty() && (request.stops.size() != 2 || !places.empty()))
        throw Refusal{Code::invalid_options, "A journey needs either two coordinates or two stops"};
    TransitQuery::Workspace workspace{transit, query.router()};
    transit::JourneyQuestion question{transit.time(), transit.direction()};
    const BothWays<JourneyEnd> ends = request.stops.empty()
                                          ? ask_between_places(query.waypoints(), transit, workspace, question)
                                          : ask_between_stops(request.stops, transit, workspace, question);

    api::Journeys result;
    for (const transit::Itinerary& itinerary :
         find_itineraries(question, workspace.rules, std::bind_front(&TransitQuery::runs_at, &transit)))
        result.journeys.push_back(journey_of(itinerary, ends, transit, workspace));
    if (result.journeys.empty()) refuse_journey(question, transit);
    for (const Direction direction : kDirections) {
        if (!ends[direction].doorstep) continue;
        const Snap& snap = ends[direction].doorstep->snap;
        const Roads& roads =
            (direction == Direction::forward ? transit.first_leg() : transit.walking()).costing.roads();
        result.waypoints.push_back({snap.location.place(), std::string{road_name_at(roads, snap)}, snap.metres_away});
    }
    return query.stamped(std::move(result));
}

}  // namespace chemin
