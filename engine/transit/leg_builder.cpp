#include "engine/transit/leg_builder.hpp"

namespace chemin {
namespace {

using JourneyLeg = JourneyResult::Leg;

/// By GTFS's types of route, and by the hundreds of the extended ones.
std::string_view vehicle_of(std::uint32_t type) {
    constexpr auto kBasic =
        std::to_array<std::string_view>({"tram", "metro", "rail", "bus", "ferry", "cable_tram", "aerial_lift",
                                         "funicular", "other", "other", "other", "trolleybus", "monorail"});
    constexpr auto kExtended = std::to_array<std::string_view>({"other", "rail", "coach", "rail", "metro", "metro",
                                                                "metro", "bus", "trolleybus", "tram", "ferry", "plane",
                                                                "ferry", "aerial_lift", "funicular", "taxi"});
    if (type < kBasic.size()) return kBasic[type];
    return type / 100 < kExtended.size() ? kExtended[type / 100] : "other";
}

Duration duration_of(transit::Seconds time) { return {std::int64_t{time.count()} * Duration::kPerUnit}; }

void finish_line(JourneyLeg& leg) {
    leg.line.erase(std::unique(leg.line.begin(), leg.line.end()), leg.line.end());
    if (leg.line.size() == 1) leg.line.push_back(leg.line.front());
    for (std::size_t i = 1; i < leg.line.size(); ++i) leg.distance += metres_between(leg.line[i - 1], leg.line[i]);
}

JourneyLeg leg_on_vehicle(const transit::Timetable& timetable, const transit::Ride& ride) {
    const transit::Line& line = timetable.lines[timetable.line_of[ride.pattern]];
    const std::span<const transit::Call> calls = timetable.calls[ride.pattern];
    const std::span<const transit::CallTimes> timing = timetable.timings[ride.run.trip->timing];
    JourneyLeg leg{.mode = vehicle_of(line.type),
                   .line_name = timetable.text(line.name),
                   .long_name = timetable.text(line.long_name),
                   .agency = timetable.text(line.agency),
                   .colour = timetable.text(line.colour),
                   .route_id = timetable.text(line.id),
                   .trip_id = timetable.text(ride.run.trip->id)};
    for (const TextId sign :
         {calls[ride.board].headsign, ride.run.trip->headsign, timetable.stops[calls.back().stop].name}) {
        if (leg.headsign.empty()) leg.headsign = timetable.text(sign);
    }
    for (std::size_t i = ride.board; i <= ride.alight; ++i) {
        leg.calls.push_back({point_of(timetable, calls[i].stop), instant_of(ride.run.start + timing[i].arrival),
                             instant_of(ride.run.start + timing[i].departure)});
        if (i == ride.board || i == ride.alight || calls[i].shape_point == transit::Call::kNoShape)
            leg.line.push_back(leg.calls.back().location);
        if (i == ride.alight) break;
        for (std::size_t point = calls[i].shape_point; point < calls[i + 1].shape_point; ++point)
            leg.line.push_back(timetable.shape_points[point]);
    }
    leg.from = leg.calls.front();
    leg.to = leg.calls.back();
    leg.departure = leg.calls.front().departure;
    leg.arrival = leg.calls.back().arrival;
    finish_line(leg);
    return leg;
}

class JourneyBuilder {
public:
    JourneyBuilder(const TransitQuery& query, TransitQuery::Workspace& workspace)
        : query_{query}, workspace_{workspace} {}

    JourneyResult::Journey build(const transit::Itinerary& itinerary, const BothWays<JourneyEnd>& ends) && {
        const std::vector<transit::Ride>& rides = itinerary.rides;
        const Duration first_walk = duration_of(itinerary.walks.front());
        Instant now = instant_of(query_.time()) - (query_.direction() == Direction::forward ? Duration{} : first_walk);
        JourneyResult::Journey journey{now, now, std::max<std::size_t>(rides.size(), 1) - 1};
        JourneyEnd at = ends.forward;
        for (std::size_t i = 0; i < rides.size(); ++i) {
            JourneyLeg ride = leg_on_vehicle(query_.timetable(), rides[i]);
            if (i == 0) now = journey.departure = ride.departure - first_walk;
            add_street_leg(i == 0 ? query_.first_leg() : query_.walking(), at, end_of(rides[i], rides[i].board), now,
                           itinerary.walks[i]);
            at = end_of(rides[i], rides[i].alight);
            now = ride.arrival;
            legs_.push_back(std::move(ride));
        }
        add_street_leg(query_.walking(), at, ends.backward, now, itinerary.walks.back());
        journey.arrival = now + duration_of(itinerary.walks.back());
        journey.legs = std::move(legs_);
        return journey;
    }

private:
    JourneyEnd end_of(const transit::Ride& ride, std::size_t call) const {
        const transit::StopId stop = query_.timetable().calls[ride.pattern][call].stop;
        return {point_of(query_.timetable(), stop), {}, {stop}};
    }

    /// Of a station, that of the platform that lies nearest to the other end.
    std::optional<transit::Doorstep> doorstep_towards(const TransitQuery::Streets& streets, const JourneyEnd& end,
                                                      Coordinate other) const {
        std::optional<transit::Doorstep> nearest = end.doorstep;
        const auto gap = [&](const transit::Doorstep& doorstep) {
            return metres_between(doorstep.snap.location, other);
        };
        for (const transit::StopId platform : end.platforms) {
            const std::optional<transit::Doorstep>& own = streets.links->doorstep(platform);
            if (own && (!nearest || gap(*own) < gap(*nearest))) nearest = own;
        }
        return nearest;
    }

    void add_street_leg(const TransitQuery::Streets& streets, const JourneyEnd& from, const JourneyEnd& to,
                        Instant departure, transit::Seconds time) {
        constexpr auto kModes = std::to_array<std::string_view>({"car", "bike", "walk"});
        if (std::ranges::find_first_of(from.platforms, to.platforms) != from.platforms.end()) return;
        const Roads& roads = streets.costing.roads();
        JourneyLeg leg{kModes.at(static_cast<std::size_t>(roads.vehicle.mode)),
                       from.point,
                       to.point,
                       departure,
                       departure + duration_of(time),
                       {from.point.location}};
        const std::optional<transit::Doorstep> start = doorstep_towards(streets, from, to.point.location);
        const std::optional<transit::Doorstep> end = doorstep_towards(streets, to, from.point.location);
        const std::optional<Route> route =
            start && end ? workspace_.router.join(streets.method, std::array{start->snap, end->snap}, false)
                         : std::nullopt;
        // A feed's change may go through a passage that the map lacks.
        if (route && route->used().duration <= duration_of(time + time + transit::Seconds{60}))
            std::ranges::copy(line_of(roads, *route), std::back_inserter(leg.line));
        leg.line.push_back(to.point.location);
        finish_line(leg);
        legs_.push_back(std::move(leg));
    }

    const TransitQuery& query_;
    TransitQuery::Workspace& workspace_;
    std::vector<JourneyLeg> legs_;
};

}  // namespace

JourneyResult::Journey journey_of(const transit::Itinerary& itinerary, const BothWays<JourneyEnd>& ends,
                                  const TransitQuery& query, TransitQuery::Workspace& workspace) {
    return JourneyBuilder{query, workspace}.build(itinerary, ends);
}

}  // namespace chemin
