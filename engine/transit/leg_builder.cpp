#include "engine/transit/leg_builder.hpp"

namespace chemin {
namespace {

using api::JourneyLeg;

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

/// Spells the times of a stop, a leg or a journey, each on the clock of its place.
struct TimeSpeller {
    const TransitQuery& query;
    Snapper& snapper;

    void operator()(auto& holder, Instant departure, Instant arrival, api::Place from, api::Place to) const {
        holder.departure = query.spell(departure, from, snapper);
        holder.arrival = query.spell(arrival, to, snapper);
        if constexpr (requires { holder.duration; }) holder.duration = (arrival - departure).units();
    }
};

void set_line(JourneyLeg& leg, std::vector<Coordinate> line) {
    line.erase(std::unique(line.begin(), line.end()), line.end());
    if (line.size() == 1) line.push_back(line.front());
    for (std::size_t i = 1; i < line.size(); ++i) leg.distance += metres_between(line[i - 1], line[i]);
    leg.geometry = places_of(line);
}

std::pair<Instant, Instant> times_of(const transit::Timetable& timetable, const transit::Ride& ride) {
    const std::span<const transit::CallTimes> timing = timetable.timings[ride.run.trip->timing];
    return {instant_of(ride.run.start + timing[ride.board].departure),
            instant_of(ride.run.start + timing[ride.alight].arrival)};
}

JourneyLeg leg_on_vehicle(const transit::Timetable& timetable, TimeSpeller spell_times, const transit::Ride& ride) {
    const transit::Line& line = timetable.lines[timetable.line_of[ride.pattern]];
    const std::span<const transit::Call> calls = timetable.calls[ride.pattern];
    const std::span<const transit::CallTimes> timing = timetable.timings[ride.run.trip->timing];
    JourneyLeg leg{.mode = std::string{vehicle_of(line.type)},
                   .from = point_of(timetable, calls[ride.board].stop),
                   .to = point_of(timetable, calls[ride.alight].stop),
                   .line = std::string{timetable.text(line.name)},
                   .long_name = std::string{timetable.text(line.long_name)},
                   .agency = std::string{timetable.text(line.agency)},
                   .colour = std::string{timetable.text(line.colour)},
                   .route_id = std::string{timetable.text(line.id)},
                   .trip_id = std::string{timetable.text(ride.run.trip->id)}};
    for (const TextId sign :
         {calls[ride.board].headsign, ride.run.trip->headsign, timetable.stops[calls.back().stop].name}) {
        if (leg.headsign.empty()) leg.headsign = timetable.text(sign);
    }
    std::vector<Coordinate> points;
    for (std::size_t i = ride.board; i <= ride.alight; ++i) {
        auto& stop = leg.stops.emplace_back(point_of(timetable, calls[i].stop));
        spell_times(stop, instant_of(ride.run.start + timing[i].departure),
                    instant_of(ride.run.start + timing[i].arrival), stop.location, stop.location);
        if (i == ride.board || i == ride.alight || calls[i].shape_point == transit::Call::kNoShape)
            points.push_back(timetable.stops[calls[i].stop].location);
        if (i == ride.alight) break;
        for (std::size_t point = calls[i].shape_point; point < calls[i + 1].shape_point; ++point)
            points.push_back(timetable.shape_points[point]);
    }
    const auto [departure, arrival] = times_of(timetable, ride);
    spell_times(leg, departure, arrival, leg.from.location, leg.to.location);
    set_line(leg, std::move(points));
    return leg;
}

class JourneyBuilder {
public:
    JourneyBuilder(const TransitQuery& query, TransitQuery::Workspace& workspace)
        : query_{query}, workspace_{workspace} {}

    api::Journey build(const transit::Itinerary& itinerary, const BothWays<JourneyEnd>& ends) && {
        const std::vector<transit::Ride>& rides = itinerary.rides;
        const Duration first_walk = duration_of(itinerary.walks.front());
        Instant now = instant_of(query_.time()) - (query_.direction() == Direction::forward ? Duration{} : first_walk);
        Instant start = now;
        JourneyEnd at = ends.forward;
        for (std::size_t i = 0; i < rides.size(); ++i) {
            const auto [departure, arrival] = times_of(query_.timetable(), rides[i]);
            if (i == 0) now = start = departure - first_walk;
            add_street_leg(i == 0 ? query_.first_leg() : query_.walking(), at, end_of(rides[i], rides[i].board), now,
                           itinerary.walks[i]);
            at = end_of(rides[i], rides[i].alight);
            now = arrival;
            legs_.push_back(leg_on_vehicle(query_.timetable(), spell_times_, rides[i]));
        }
        add_street_leg(query_.walking(), at, ends.backward, now, itinerary.walks.back());
        api::Journey journey{.transfers = std::max<std::size_t>(rides.size(), 1) - 1, .legs = std::move(legs_)};
        spell_times_(journey, start, now + duration_of(itinerary.walks.back()), ends.forward.point.location,
                     ends.backward.point.location);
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
        JourneyLeg leg{std::string{kModes.at(static_cast<std::size_t>(roads.vehicle.mode))}, from.point, to.point};
        spell_times_(leg, departure, departure + duration_of(time), from.point.location, to.point.location);
        const Coordinate last = Coordinate::of(to.point.location);
        std::vector line{Coordinate::of(from.point.location)};
        const std::optional<transit::Doorstep> start = doorstep_towards(streets, from, last);
        const std::optional<transit::Doorstep> end = doorstep_towards(streets, to, line.front());
        const std::optional<Route> route =
            start && end ? workspace_.router.join(streets.method, std::array{start->snap, end->snap}, false)
                         : std::nullopt;
        // A feed's change may go through a passage that the map lacks.
        if (route && route->used().duration <= duration_of(time + time + transit::Seconds{60}))
            std::ranges::copy(line_of(roads, *route), std::back_inserter(line));
        line.push_back(last);
        set_line(leg, std::move(line));
        legs_.push_back(std::move(leg));
    }

    const TransitQuery& query_;
    TransitQuery::Workspace& workspace_;
    TimeSpeller spell_times_{query_, workspace_.router.snapper()};
    std::vector<JourneyLeg> legs_;
};

}  // namespace

api::Journey journey_of(const transit::Itinerary& itinerary, const BothWays<JourneyEnd>& ends,
                        const TransitQuery& query, TransitQuery::Workspace& workspace) {
    return JourneyBuilder{query, workspace}.build(itinerary, ends);
}

}  // namespace chemin
