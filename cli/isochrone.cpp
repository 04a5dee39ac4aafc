#include "cli/commands.hpp"
#include "cli/place_command.hpp"

namespace chemin {
namespace {

struct IsochroneArguments : PlacesArguments {
    bool merges = false;
};

void run_isochrone(IsochroneArguments& arguments, Console console) {
    if (arguments.request.limits.empty()) throw UsageError{"an isochrone needs --limits, such as --limits 300,600"};
    PlaceCommand command{arguments, {{"id", "status", "limit"}}, console};
    const auto answer = [&](const PlaceJob& job, const Request& request) {
        api::Isochrones result = command.map().isochrone(job.places, request);
        // A GIS draws later features on top, so the largest comes first.
        std::ranges::stable_sort(result.features, std::greater{}, &api::Isochrone::limit);
        std::vector<Feature> features;
        features.reserve(result.features.size());
        for (api::Isochrone& area : result.features)
            features.push_back({properties_of(job.keys, {area.limit}), std::move(area.areas)});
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

}  // namespace

void define_isochrone(Command& command) {
    IsochroneArguments& arguments = command.runs(run_isochrone);
    arguments.add_to(command, Service::isochrone);
    command.flag("--merge", arguments.merges, "One area for each limit: that reached from any of the places");
}

}  // namespace chemin
