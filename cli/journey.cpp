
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

std::string_view time_of_day(const std::string& time) { return std::string_view{time}.substr(11, 8); }

void print_leg(const api::JourneyLeg& leg, std::ostream& out) {
    const std::string how =
        leg.stops.empty() ? fmt::format("{:.0f} m", leg.distance)
                          : fmt::format("{} towards {}, from {}", leg.line, leg.headsign, name_of_point(leg.from));
    std::string remarks = leg.stays_seated ? "; stay seated" : "";
    if (leg.parking > 0) remarks += fmt::format("; {:.0f} s to park", leg.parking);
    if (!leg.exit.empty()) remarks += "; out by " + leg.exit;
    if (!leg.entrance.empty()) remarks += "; in by " + leg.entrance;
    if (leg.realtime)
        remarks +=
            fmt::format("; planned {} to {}", time_of_day(leg.planned_departure), time_of_day(leg.planned_arrival));
    out << printable(fmt::format("  {}  {}  {} {} to {}{}", time_of_day(leg.departure), time_of_day(leg.arrival),
                                 leg.mode, how, name_of_point(leg.to), remarks))
        << '\n';
    for (const api::JourneyAlert& alert : leg.alerts) out << printable("    ! " + alert.header) << '\n';
}

void print_journeys(const api::Journeys& result, std::ostream& out) {
    for (const api::Journey& journey : result.journeys) {
        const std::string price =
            journey.price ? fmt::format(", {:.2f} {}", journey.price->total, journey.price->currency) : "";
        out << fmt::format("{}{} to {}, {:.0f} min, {} change{}{}\n", &journey == result.journeys.data() ? "" : "\n",
                           journey.departure, journey.arrival, journey.duration / 60, journey.transfers,
                           journey.transfers == 1 ? "" : "s", printable(price));
        for (const api::JourneyLeg& leg : journey.legs) print_leg(leg, out);
    }
}

void write_legs(const api::Journeys& result, ResultFile& file) {
    std::int64_t number = 0;
    for (const api::Journey& journey : result.journeys) {
        ++number;
        for (const api::JourneyLeg& leg : journey.legs) {
            file.add(file.writer()->spell(
                {{number, leg.mode, leg.line, leg.headsign, leg.from.name, leg.to.name, leg.departure, leg.arrival,
                  std::round(leg.distance), leg.planned_departure, leg.planned_arrival,
                  journey.price ? Feature::Property{journey.price->total} : Feature::Property{}},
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
                    {{"journey", "mode", "line", "headsign", "from", "to", "departure", "arrival", "distance",
                      "planned_departure", "planned_arrival", "journey_price"}},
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
