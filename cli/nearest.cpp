#include "cli/commands.hpp"
#include "cli/place_command.hpp"

namespace chemin {
namespace {

void run_nearest(PlacesArguments& arguments, Console console) {
    const ResultLayout layout{{"id", "status", "offset", "name", "from_node", "to_node"}, true};
    PlaceCommand command{arguments, layout, console};
    command.answer_each_place([&](const PlaceJob& job, const Request& request) {
        std::vector<Feature> features;
        for (const api::NearbyRoad& road : command.map().nearest(job.places, request).waypoints)
            features.push_back(
                {properties_of(job.keys, {rounded_offset(road.distance), road.name, road.nodes[0], road.nodes[1]}),
                 road.location});
        return features;
    });
    command.finish();
}

}  // namespace

void define_nearest(Command& command) {
    PlacesArguments& arguments = command.runs(run_nearest);
    arguments.add_to(command, Service::nearest);
}

}  // namespace chemin
