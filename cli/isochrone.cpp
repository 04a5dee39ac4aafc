#include "cli/place_command.hpp"

namespace chemin {

void run_isochrone(const PlacesArguments& arguments, Console console) {
    if (!arguments.query.options.contains("limits"))
        throw UsageError{"an isochrone needs --limits, such as --limits 300,600"};
    PlaceCommand command{arguments, Service::isochrone, {{"id", "status", "limit"}}, console};
    const auto answer = [&](const PlaceJob& job) {
        IsochroneResult result = command.engine().isochrone(job.request);
        // A GIS draws later features on top, so the largest comes first.
        std::ranges::stable_sort(result.areas, std::greater{}, &IsochroneResult::Area::limit);
        std::vector<Feature> features;
        features.reserve(result.areas.size());
        for (IsochroneResult::Area& area : result.areas)
            features.push_back({properties_of(job.keys, {area.limit}), std::move(area.outlines)});
        return features;
    };
    if (arguments.merges) {
        const std::vector<ListedPlace> places = command.places_with_roads([](auto...) { return true; });
        command.answer_together(places, answer);
    } else {
        command.answer_each_place(answer);
    }
    command.finish();
}

}  // namespace chemin
