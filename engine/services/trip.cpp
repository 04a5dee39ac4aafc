#include "routing/trip/trip.hpp"

#include "engine/query.hpp"
#include "engine/results/route_details.hpp"
#include "routing/clock/route_times.hpp"
#include "support/text.hpp"

namespace chemin {

api::Trip Transaction::trip(Places places, const Request& request) const {
    Query query{*this, Service::trip, places, request};
    query.expect_coordinates(2, limits().trip_coordinates);
    const TripShape shape{.is_round = request.roundtrip,
                          .starts_at_first = is_word(request.source, "first"),
                          .ends_at_last = is_word(request.destination, "last")};
    const std::size_t stops = places.size();
    Trip trip = find_trip(query.method_for_table(stops, stops, {}), query.router(), query.workspace().rphast(),
                          query.waypoints(), shape);
    set_times(query.costing(), trip.route);

    api::Trip result{details_of(query.costing(), trip.route, request), {}};
    result.waypoints.resize(request.skip_waypoints ? 0 : stops);
    for (std::size_t visit = 0; visit < result.waypoints.size(); ++visit)
        result.waypoints[trip.order[visit]] = {waypoint_of(query.costing().roads(), trip.route.snaps[visit], request),
                                               visit};
    return query.stamped(std::move(result));
}

}  // namespace chemin
