
#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/result_file.hpp"
#include "formats/json/answers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct JourneyArguments : MapArguments {
    std::vector<std::string> places;
    OutputArguments output;
};

std::string name_of_point(const api::JourneyStop& point) {
    if (point.id.empty()) return fmt::format("{},{}", point.location.lon, point.location.lat);
    return point.platform.empty() ? point.name : fmt::format("{}, platform {}", point.name, point.platform);
}

void print_journeys(const api::Journeys& result, std::ostream& out) {
    const auto time_of_day = [](const std::string& time) { return time.substr(11, 8); };
    for (const api::Journey& journey : result.journeys) {
        out << fmt::format("{}{} to {}, {:.0f} min, {} change{}\n", &journey == result.journeys.data() ? "" : "\n",
                           journey.departure, journey.arrival, journey.duration / 60, journey.transfers,
                           journey.transfers == 1 ? "" : "s");
        for (const api::JourneyLeg& leg : journey.legs) {
            const std::string how = leg.stops.empty() ? fmt::format("{:.0f} m", leg.distance)
                                                      : fmt::format("{} towards {}, from {}", leg.line, leg.headsign,
                                                                    name_of_point(leg.from));
            out << printable(fmt::format("  {}  {}  {} {} to {}", time_of_day(leg.departure), time_of_day(leg.arrival),
                                         leg.mode, how, name_of_point(leg.to)))
                << '\n';
        }
    }
}

void write_legs(const api::Journeys& result, ResultFile& file) {
    std::int64_t number = 0;
    for (const api::Journey& journey : result.journeys) {
        ++number;
        for (const api::JourneyLeg& leg : journey.legs) {
            file.add(file.writer()->spell({{number, leg.mode, leg.line, leg.headsign, leg.from.name, leg.to.name,
                                            leg.departure, leg.arrival, std::round(leg.distance)},
                                           leg.geometry}));
        }
    }
}

void run_journey(JourneyArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    map.expect_roads("a journey");
    Request& request = arguments.request;
    if (!has_time(request)) request.depart_at = "now";
    const std::vector<Coordinate> places = map.find_places(arguments.places, console.err);
    if (arguments.output.file.empty() && arguments.output.format.empty())
        return print_journeys(map->journey(places, request), console.out);

    ResultFile file{arguments.output,
                    {{"journey", "mode", "line", "headsign", "from", "to", "departure", "arrival", "distance"}},
                    console.out};
    if (file.writer()) {
        write_legs(map->journey(places, request), file);
    } else {
        Buffer body;
        write_answer(body, *map, Service::journey, places, request);
        file.add(text_of(body));
    }
    file.finish();
}

}  // namespace

void define_journey(Command& command) {
    JourneyArguments& arguments = command.runs(run_journey);
    arguments.add_map(command);
    command.option("PLACES", arguments.places, "FROM TO: lon,lat or a name").takes(2, 2);
    arguments.request.geometries = "geojson";
    arguments.add_options(command, Service::journey);
    arguments.output.add_to(command);
}

}  // namespace chemin
