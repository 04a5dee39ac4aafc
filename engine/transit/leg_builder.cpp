#include "engine/transit/leg_builder.hpp"

#include "engine/transit/alerts.hpp"
#include "engine/transit/timetable_names.hpp"

namespace chemin {
namespace {

using api::JourneyLeg;

void set_line(JourneyLeg& leg, std::vector<Coordinate> line) {
    line.erase(std::unique(line.begin(), line.end()), line.end());
    if (line.size() == 1) line.push_back(line.front());
    for (std::size_t i = 1; i < line.size(); ++i) leg.distance += metres_between(line[i - 1], line[i]);
    leg.geometry = places_of(line);
}

std::vector<Coordinate> line_of_ride(const transit::Timetable& timetable, const transit::Ride& ride) {
    const std::span<const transit::Call> calls = ride.run.calls;
    std::vector<Coordinate> points;
    for (std::size_t i = ride.board; i < ride.alight; ++i) {
        if (i == ride.board || calls[i].shape_point == transit::Call::kNoShape)
            points.push_back(timetable.stops[calls[i].stop].location);
        for (std::size_t point = calls[i].shape_point; point < calls[i + 1].shape_point; ++point)
            points.push_back(timetable.shape_points[point]);
    }
    points.push_back(timetable.stops[ride.to()].location);
    return points;
}

std::string_view headsign_of(const transit::Timetable& timetable, const transit::Ride& ride) {
    const transit::Run& run = ride.run;
    if (run.update != nullptr && !run.update->headsign.empty()) return run.update->headsign;
    for (const TextId sign :
         {run.calls[ride.board].headsign, run.trip.valid() ? timetable.trip(run.trip).headsign : TextId{}}) {
        if (!timetable.text(sign).empty()) return timetable.text(sign);
    }
    return timetable.text(timetable.stops[run.calls.back().stop].name);
}

class JourneyBuilder {
public:
    JourneyBuilder(const TransitQuery& query, Snapper& snapper)
        : query_{query}, timetable_{query.timetable()}, snapper_{snapper} {}

    api::Journey build(const JourneyPlan& plan, const BothWays<JourneyEnd>& ends) && {
        api::JourneyStop at = ends.forward.point;
        for (std::size_t i = 0; i < plan.rides.size(); ++i) {
            const transit::Ride& ride = plan.rides[i];
            add_street_leg(plan.street_legs[i], std::move(at), point_of(timetable_, ride.from()));
            add_ride(ride);
            at = legs_.back().to;
        }
        add_street_leg(plan.street_legs.back(), std::move(at), ends.backward.point);
        api::Journey journey{.transfers = plan.transfers(), .legs = std::move(legs_)};
        set_times(journey, plan.departure(), plan.arrival(), ends.forward.point.location, ends.backward.point.location);
        journey.price = price_of(plan, journey.duration);
        return journey;
    }

private:
    /// Of a leg or a journey, each on the clock of its place.
    void set_times(auto& holder, transit::Time departure, transit::Time arrival, api::Place from, api::Place to) const {
        holder.departure = query_.spell(departure, from, snapper_);
        holder.arrival = query_.spell(arrival, to, snapper_);
        holder.duration = static_cast<double>((arrival - departure).count());
    }

    api::JourneyStop stop_of(const transit::Run& run, std::size_t call) const {
        api::JourneyStop stop = point_of(timetable_, run.calls[call].stop);
        const auto spell = [&](transit::CallTimes times, std::string& arrival, std::string& departure) {
            arrival = query_.spell(run.start + times.arrival, stop.location, snapper_);
            departure = times.departure == times.arrival
                            ? arrival
                            : query_.spell(run.start + times.departure, stop.location, snapper_);
        };
        spell(run.times[call], stop.arrival, stop.departure);
        if (run.update == nullptr) return stop;
        spell(run.planned(call), stop.planned_arrival, stop.planned_departure);
        stop.skipped = run.update->is_skipped[call];
        return stop;
    }

    void add_ride(const transit::Ride& ride) {
        const transit::Run& run = ride.run;
        const transit::Line& line = timetable_.lines[run.line];
        const auto text = [&](TextId id) { return std::string{timetable_.text(id)}; };
        JourneyLeg leg{.mode = std::string{line.vehicle()},
                       .from = point_of(timetable_, ride.from()),
                       .to = point_of(timetable_, ride.to()),
                       .duration = static_cast<double>((ride.arrival() - ride.departure()).count()),
                       .line = text(line.name),
                       .long_name = text(line.long_name),
                       .headsign = std::string{headsign_of(timetable_, ride)},
                       .agency = text(line.agency),
                       .colour = text(line.colour),
                       .route_id = text(line.id),
                       .trip_id = run.update != nullptr ? run.update->trip_id : text(timetable_.trip(run.trip).id),
                       .stays_seated = ride.stays_seated,
                       .realtime = run.update != nullptr,
                       .alerts = alerts_for(timetable_, query_.realtime().alerts, ride, query_.request().language)};
        leg.stops.reserve(ride.alight - ride.board + 1);
        for (std::size_t call = ride.board; call <= ride.alight; ++call) leg.stops.push_back(stop_of(run, call));
        leg.departure = leg.stops.front().departure;
        leg.arrival = leg.stops.back().arrival;
        leg.planned_departure = leg.stops.front().planned_departure;
        leg.planned_arrival = leg.stops.back().planned_arrival;
        set_line(leg, line_of_ride(timetable_, ride));
        legs_of_rides_.push_back(legs_.size());
        legs_.push_back(std::move(leg));
    }

    void add_street_leg(const StreetLeg& own, api::JourneyStop from, api::JourneyStop to) {
        constexpr auto kModes = std::to_array<std::string_view>({"car", "bike", "walk"});
        if (own.streets == nullptr) return;
        const Roads& roads = own.streets->costing().roads();
        JourneyLeg leg{std::string{kModes.at(static_cast<std::size_t>(roads.vehicle.mode))}, std::move(from),
                       std::move(to)};
        set_times(leg, own.departure, own.departure + own.time, leg.from.location, leg.to.location);
        leg.parking = own.streets->habits().parking.count();
        std::vector line{Coordinate::of(leg.from.location)};
        const auto pass = [&](transit::DoorId door, std::string& name) {
            const transit::Entrance* entrance = own.streets->doors()->entrance(door);
            if (entrance == nullptr) return;
            line.push_back(entrance->location);
            name = timetable_.text(entrance->name);
        };
        pass(own.doors.forward, leg.exit);
        if (own.route) std::ranges::copy(line_of(roads, *own.route), std::back_inserter(line));
        pass(own.doors.backward, leg.entrance);
        line.push_back(Coordinate::of(leg.to.location));
        set_line(leg, std::move(line));
        legs_.push_back(std::move(leg));
    }

    std::optional<api::JourneyPrice> price_of(const JourneyPlan& plan, double duration) const {
        const std::optional<std::vector<transit::Ticket>> tickets = tickets_for(timetable_, plan.rides, query_.payer());
        if (!tickets) return std::nullopt;
        const Costing& first = query_.at_end(Direction::forward).costing();
        api::JourneyPrice price{.currency = std::string{tickets->empty() ? first.roads().vehicle.currency()
                                                                         : timetable_.text(tickets->front().currency)},
                                .time = first.tariff().hour_price * duration / 3600};
        for (const transit::Ticket& ticket : *tickets) {
            const auto legs =
                std::span{legs_of_rides_}.subspan(ticket.first_ride, ticket.last_ride - ticket.first_ride + 1);
            price.fares.push_back({std::string{timetable_.text(ticket.id)},
                                   std::string{timetable_.text(ticket.name.valid() ? ticket.name : ticket.id)},
                                   ticket.price.units(),
                                   {legs.begin(), legs.end()}});
        }
        for (const StreetLeg& leg : plan.street_legs) {
            if (leg.route && leg.streets->costing().roads().vehicle.currency() == price.currency)
                price.streets += leg.streets->price_of(leg.route->used());
        }
        price.total = total_of(*tickets).units() + price.streets + price.time;
        return price;
    }

    const TransitQuery& query_;
    const transit::Timetable& timetable_;
    Snapper& snapper_;
    std::vector<JourneyLeg> legs_;
    std::vector<std::size_t> legs_of_rides_;
};

}  // namespace

api::Journey journey_of(const JourneyPlan& plan, const BothWays<JourneyEnd>& ends, const TransitQuery& query,
                        Snapper& snapper) {
    return JourneyBuilder{query, snapper}.build(plan, ends);
}

}  // namespace chemin
