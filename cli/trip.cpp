#include "cli/place_command.hpp"

namespace chemin {
namespace {

/// One for each stop in the order of the visits, with the leg that leads to it. A round trip has its start twice.
std::vector<Feature> stops_of(const TripResult& result, std::span<const ListedPlace> places, Overview overview) {
    const Route& route = result.route;
    const Costing& costing = result.costing;
    std::vector<std::string> labels(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) labels[result.visits[i]] = places[i].label;
    std::vector<Feature> features;
    Duration elapsed;
    for (std::size_t stop = 0; stop < route.snaps.size(); ++stop) {
        const Quantities used = stop == 0 ? Quantities{} : route.legs[stop - 1].used;
        elapsed += used.duration;
        Feature::Property arrival;
        if (route.departure) arrival = costing.clock()->spell(*route.departure + elapsed);
        features.push_back(
            {properties_of({labels[stop % labels.size()]}, {static_cast<std::int64_t>(stop), used.length.units(),
                                                            used.duration.units(), costing.tariff().price(used).total(),
                                                            arrival, rounded_offset(route.snaps[stop].metres_away)}),
             overview_of(
                 stop == 0 ? std::vector{route.snaps[0].location} : line_of_leg(costing.roads(), route, stop - 1),
                 overview)});
    }
    return features;
}

}  // namespace

void run_trip(const PlacesArguments& arguments, Console console) {
    const ResultLayout layout{{"id", "status", "order", "distance", "duration", "price", "arrival", "offset"}};
    PlaceCommand command{arguments, Service::trip, layout, console};
    const std::map<std::string, std::string>& options = arguments.query.options;
    const auto is_fixed = [&](const char* end) { return options.contains(end) && options.at(end) != "any"; };
    const std::vector<ListedPlace> places = command.places_with_roads([&](std::size_t index, std::size_t count) {
        return !(index == 0 && is_fixed("source")) && !(index + 1 == count && is_fixed("destination"));
    });
    command.answer_together(places, [&](const PlaceJob& job) {
        return stops_of(command.engine().trip(job.request), places, job.request.options.overview);
    });
    command.finish();
}

}  // namespace chemin
