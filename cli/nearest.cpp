#include "cli/place_command.hpp"

namespace chemin {

void run_nearest(const PlacesArguments& arguments, Console console) {
    const ResultLayout layout{{"id", "status", "offset", "name", "from_node", "to_node"}, true};
    PlaceCommand command{arguments, Service::nearest, layout, console};
    command.answer_each_place([&](const PlaceJob& job) {
        const NearestResult result = command.engine().nearest(job.request);
        std::vector<Feature> features;
        features.reserve(result.found.size());
        for (const auto& [snap, nodes] : result.found) {
            features.push_back(
                {properties_of(job.keys, {rounded_offset(snap.metres_away),
                                          std::string{road_name_at(result.costing.roads(), snap)},
                                          static_cast<std::int64_t>(nodes[0]), static_cast<std::int64_t>(nodes[1])}),
                 snap.location});
        }
        return features;
    });
    command.finish();
}

}  // namespace chemin
