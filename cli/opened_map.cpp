#include "cli/opened_map.hpp"

#include "engine/option_types.hpp"
#include "formats/input/request_text.hpp"

namespace chemin {
namespace {

const Network& network_named(const Snapshot& snapshot, std::string_view profile) {
    return snapshot.profiles[snapshot.find(profile)].network().stored;
}

}  // namespace

OpenedMap::OpenedMap(const QueryArguments& arguments)
    : arguments_{arguments},
      engine_{arguments.map, {.verifies = !arguments.skips_verifying}},
      network_{network_named(*engine_.snapshot(), arguments.profile)} {}

Request OpenedMap::request(Service service, std::vector<Coordinate> coordinates) const try {
    RequestText text{network_.name, std::move(coordinates)};
    for (const auto& [name, value] : arguments_.options) text.add(name, value);
    Request request = std::move(text).read(service);
    option::check_all(service, request.options, request.coordinates.size());
    return request;
} catch (const Refusal& refusal) {
    throw UsageError{refusal.what()};
}

}  // namespace chemin
