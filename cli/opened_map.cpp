#include "cli/opened_map.hpp"

#include <fmt/core.h>

#include "engine/options/options.hpp"
#include "formats/input/coordinates.hpp"
#include "formats/input/option_reader.hpp"
#include "formats/input/speed_file.hpp"
#include "support/file.hpp"
#include "support/folding.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

const Engine& with_traffic(Engine& engine, const MapArguments& arguments, std::ostream& err) {
    if (arguments.traffic.empty()) return engine;
    const Transaction map{engine};
    const LiveProfile& named = map.profile(arguments.request.profile);
    const bool is_for_motors =
        arguments.slows_all_motors &&
        (arguments.request.profile.empty() ? std::ranges::any_of(map.snapshot().profiles, &LiveProfile::is_motorised)
                                           : named.is_motorised());
    const std::string profile = is_for_motors ? std::string{Engine::kMotorProfiles} : named.name();
    std::vector<SegmentSpeed> speeds = read_speeds(arguments.traffic);
    for (SegmentSpeed& speed : speeds) speed.is_lasting = true;
    if (const std::size_t unknown = speeds.size() - engine.set_speeds(profile, speeds); unknown > 0) {
        err << fmt::format("chemin: {}: {} of {} speeds name no segment of profile {}\n",
                           printable(arguments.traffic.string()), unknown, speeds.size(), profile);
    }
    return engine;
}

Engine& with_realtime(Engine& engine, const MapArguments& arguments, std::ostream& err) {
    if (!arguments.realtime.empty() && !arguments.request.transit &&
        arguments.given->target().service != Service::journey)
        throw UsageError{"--realtime needs --transit"};
    for (const std::filesystem::path& file : arguments.realtime) {
        try {
            const api::RealtimeCounts counts =
                engine.set_realtime({{}, read_text(file), std::numeric_limits<double>::infinity()});
            if (counts.unknown == 0) continue;
            err << fmt::format("chemin: {}: {} of {} trip updates fit no trip of the timetable\n",
                               printable(file.string()), counts.unknown, counts.trips + counts.unknown);
        } catch (const Refusal& refusal) {
            throw Error{fmt::format("{}: {}", file.string(), refusal.what())};
        }
    }
    return engine;
}

}  // namespace

void MapArguments::add_options(Command& command, Service service, std::initializer_list<std::string_view> except) {
    if (Services{Service::journey, Service::table, Service::isochrone, Service::accessibility}.has(service))
        command.input("--realtime", realtime, "Messages of GTFS-Realtime, which are taken as current");
    given = &command.options({&request, service}, except);
}

Flag MapArguments::add_bare_map(Command& command, const std::string& name) {
    command.flag("--no-verify", skips_verifying, "Do not check the map file's checksums");
    return command.input(name, map, "A map file").required();
}

Flag MapArguments::add_map(Command& command, const std::string& name) {
    command.option("--profile", request.profile, "Default: the map's first; for public transport, on foot");
    command.input("--traffic", traffic, "Segment speeds: CSV of from_osm_node,to_osm_node,km/h");
    command.add_threads();
    return add_bare_map(command, name);
}

OpenedMap::OpenedMap(const MapArguments& arguments, Console console)
    : arguments_{arguments},
      engine_{Snapshot::open(arguments.map, !arguments.skips_verifying)},
      transaction_{with_traffic(with_realtime(engine_, arguments, console.err), arguments, console.err)},
      network_{transaction_.profile(arguments.request.profile).network().stored} {
    if (const auto advice = transaction_.snapshot().file->upgrade_advice())
        console.err << "chemin: " << printable(*advice) << '\n';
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
    const api::NamedPlace place = transaction_.best_match(text).sure();
    err << printable(fmt::format("{} is {} ({}{}{}) at {},{}", quote(text), place.name, place.kind,
                                 place.town.empty() ? "" : ", ", place.town, place.location.lon, place.location.lat))
        << '\n';
    return Coordinate::of(place.location);
}

std::vector<Coordinate> OpenedMap::find_places(std::span<const std::string> texts, std::ostream& err) const {
    std::vector<Coordinate> places;
    places.reserve(texts.size());
    for (const std::string& text : texts) places.push_back(find_place(text, err));
    as_usage([&] { option::check(arguments_.given->target().service.value(), arguments_.request, places.size()); });
    return places;
}

}  // namespace chemin
