#include "routing/trip/trip.hpp"

#include "engine/query.hpp"
#include "routing/clock/route_times.hpp"

namespace chemin {

TripResult Engine::trip(const Request& request) const {
    Query query{*this, Service::trip, request};
    query.expect_coordinates(2, query.limits().trip_coordinates);
    const RequestOptions& options = request.options;
    const TripShape shape{.is_round = options.roundtrip,
                          .starts_at_first = options.source == TripSource::first,
                          .ends_at_last = options.destination == TripDestination::last};
    const std::size_t stops = request.coordinates.size();
    Trip trip =
        find_trip(query.method_for_table(stops, stops, {}), query.router(), query.rphast(), query.waypoints(), shape);
    set_times(query.costing(), trip.route);

    TripResult result{query.result(), std::move(trip.route), std::vector<std::size_t>(trip.order.size())};
    for (std::size_t visit = 0; visit < trip.order.size(); ++visit) result.visits[trip.order[visit]] = visit;
    return result;
}

}  // namespace chemin
