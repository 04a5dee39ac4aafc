#include "cli/opened_map.hpp"

#include <fmt/core.h>

#include "engine/option_types.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/request_text.hpp"
#include "formats/input/speed_file.hpp"
#include "routing/geocoding/geocoder.hpp"
#include "support/file.hpp"
#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

const Network& network_named(const Snapshot& snapshot, std::string_view profile) {
    return snapshot.profiles[snapshot.find(profile)].network().stored;
}

}  // namespace

OpenedMap::OpenedMap(const QueryArguments& arguments, Console console)
    : arguments_{arguments},
      engine_{arguments.map, {.verifies = !arguments.skips_verifying}},
      network_{network_named(*engine_.snapshot(), arguments.profile)} {
    if (const auto advice = engine_.snapshot()->file->upgrade_advice())
        console.err << "chemin: " << printable(*advice) << '\n';
    if (arguments.traffic.empty()) return;
    const std::vector<SegmentSpeed> speeds = read_speeds(arguments.traffic);
    if (const std::size_t unknown = speeds.size() - engine_.set_speeds(network_.name, speeds); unknown > 0) {
        console.err << fmt::format("chemin: {}: {} of {} speeds name no segment of profile {}\n",
                                   printable(arguments.traffic.string()), unknown, speeds.size(), network_.name);
    }
}

void OpenedMap::expect_roads(std::string_view command) const {
    if (!network_.roads)
        throw Error{fmt::format("{}: {} needs a map of roads; use 'chemin batch'", arguments_.map.string(), command)};
}

Coordinate OpenedMap::find_place(const std::string& text, std::ostream& err) const {
    try {
        return parse_coordinate(text);
    } catch (const Refusal&) {
        if (folded_words(text).find_first_not_of("0123456789 ") == std::string::npos) throw;
    }
    const std::vector<FoundPlace> found = engine_.search({.text = text, .limit = 1});
    if (found.empty())
        throw Error{fmt::format("The map has no place named {}, and that is not longitude,latitude", quote(text))};
    const FoundPlace& place = found.front();
    err << printable(fmt::format("{} is {} ({}{}{}) at {},{}", quote(text), place.name, place.kind,
                                 place.town.empty() ? "" : ", ", place.town, place.location.lon(),
                                 place.location.lat()))
        << '\n';
    return place.location;
}

Request OpenedMap::request(Service service, std::vector<Coordinate> coordinates) const try {
    RequestText text{arguments_.profile, std::move(coordinates)};
    for (const auto& [name, value] : arguments_.options) text.add(name, value);
    if (!arguments_.areas.empty()) text.add("areas", read_text(arguments_.areas));
    text.spread_single_values();
    Request request = std::move(text).read(service);
    option::check_all(service, request.options, request.coordinates.size());
    return request;
} catch (const Refusal& refusal) {
    throw UsageError{refusal.what()};
}

}  // namespace chemin
