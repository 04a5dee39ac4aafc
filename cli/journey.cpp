#include "engine/transit/journey.hpp"

#include <fmt/core.h>

#include "cli/opened_map.hpp"
#include "cli/result_file.hpp"
#include "formats/json/answers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

std::string name_of_point(const JourneyResult::Point& point) {
    if (point.id.empty()) return fmt::format("{},{}", point.location.lon(), point.location.lat());
    return point.platform.empty() ? std::string{point.name}
                                  : fmt::format("{}, platform {}", point.name, point.platform);
}

void print_journeys(const JourneyResult& result, std::ostream& out) {
    const Clock& clock = *result.costing.clock();
    const auto time_of_day = [&](Instant time) { return clock.spell(time).substr(11, 8); };
    for (const JourneyResult::Journey& journey : result.journeys) {
        out << fmt::format("{}{} to {}, {:.0f} min, {} change{}\n", &journey == result.journeys.data() ? "" : "\n",
                           clock.spell(journey.departure), clock.spell(journey.arrival),
                           (journey.arrival - journey.departure).units() / 60, journey.transfers,
                           journey.transfers == 1 ? "" : "s");
        for (const JourneyResult::Leg& leg : journey.legs) {
            const std::string how = leg.calls.empty() ? fmt::format("{:.0f} m", leg.distance)
                                                      : fmt::format("{} towards {}, from {}", leg.line_name,
                                                                    leg.headsign, name_of_point(leg.from));
            out << printable(fmt::format("  {}  {}  {} {} to {}", time_of_day(leg.departure), time_of_day(leg.arrival),
                                         leg.mode, how, name_of_point(leg.to)))
                << '\n';
        }
    }
}

void write_legs(const JourneyResult& result, ResultFile& file) {
    const Clock& clock = *result.costing.clock();
    std::int64_t number = 0;
    for (const JourneyResult::Journey& journey : result.journeys) {
        ++number;
        for (const JourneyResult::Leg& leg : journey.legs) {
            file.add(
                file.writer()->spell({{number, std::string{leg.mode}, std::string{leg.line_name},
                                       std::string{leg.headsign}, std::string{leg.from.name}, std::string{leg.to.name},
                                       clock.spell(leg.departure), clock.spell(leg.arrival), std::round(leg.distance)},
                                      leg.line}));
        }
    }
}

}  // namespace

void run_journey(const JourneyArguments& arguments, Console console) {
    QueryArguments query = arguments.query;
    const OpenedMap map{query, console};
    map.expect_roads("a journey");
    query.options.insert({"geometries", "geojson"});
    if (!query.options.contains("arrive_by")) query.options.insert({"depart_at", "now"});
    std::vector<Coordinate> places;
    for (const std::string& text : arguments.places) places.push_back(map.find_place(text, console.err));
    const Request request = map.request(Service::journey, std::move(places));
    if (arguments.output.file.empty() && arguments.output.format.empty())
        return print_journeys(map.engine().journey(request), console.out);

    ResultFile file{arguments.output,
                    {{"journey", "mode", "line", "headsign", "from", "to", "departure", "arrival", "distance"}},
                    console.out};
    if (file.writer()) {
        write_legs(map.engine().journey(request), file);
    } else {
        Buffer body;
        write_answer(body, map.engine(), Service::journey, request);
        file.add(text_of(body));
    }
    file.finish();
}

}  // namespace chemin
