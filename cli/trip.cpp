#include "cli/commands.hpp"
#include "cli/place_command.hpp"
#include "routing/simplify.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// One for each stop in the order of the visits, with the leg that leads to it. A round trip has its start twice.
std::vector<Feature> stops_of(const api::Trip& trip, std::span<const ListedPlace> places, Overview overview) {
    std::vector<std::size_t> order(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) order[trip.waypoints[i].waypoint_index] = i;
    const api::RouteLeg before_start{.line{trip.waypoints[order[0]].location}, .arrival = trip.route.departure};
    std::vector<Feature> features;
    for (std::size_t stop = 0; stop <= trip.route.legs.size(); ++stop) {
        const std::size_t place = order[stop % order.size()];
        const api::RouteLeg& leg = stop == 0 ? before_start : trip.route.legs[stop - 1];
        Feature& feature = features.emplace_back();
        feature.properties = properties_of(
            {places[place].label},
            {static_cast<std::int64_t>(stop), leg.totals.distance, leg.totals.duration, leg.totals.price,
             leg.arrival.empty() ? Feature::Property{} : leg.arrival, rounded_offset(trip.waypoints[place].distance)});
        if (overview == Overview::none) continue;
        feature.geometry = geometry_of(
            overview == Overview::simplified ? places_of(simplify_for_overview(coordinates_of(leg.line))) : leg.line);
    }
    return features;
}

void run_trip(PlacesArguments& arguments, Console console) {
    const ResultLayout layout{{"id", "status", "order", "distance", "duration", "price", "arrival", "offset"}};
    PlaceCommand command{arguments, layout, console};
    const std::vector<ListedPlace> places = command.places_with_roads([&](std::size_t index, std::size_t count) {
        return !(index == 0 && is_word(arguments.request.source, "first")) &&
               !(index + 1 == count && is_word(arguments.request.destination, "last"));
    });
    command.answer_together(places, [&](const PlaceJob& job, Request request) {
        const Overview overview = overview_of(request);
        request.overview = "by_legs";
        return stops_of(command.map().trip(job.places, request), places, overview);
    });
    command.finish();
}

}  // namespace

void define_trip(Command& command) {
    PlacesArguments& arguments = command.runs(run_trip);
    arguments.add_to(command, Service::trip);
}

}  // namespace chemin
