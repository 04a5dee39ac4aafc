#include <fmt/format.h>

#include "cli/interruption.hpp"
#include "cli/opened_map.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/travellers.hpp"
#include "formats/input/tntp.hpp"
#include "formats/input/trip_file.hpp"
#include "formats/svg/flow_picture.hpp"
#include "store/section_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

void warn_of_unserved(const AssignmentResult& result, std::string_view first, std::ostream& err) {
    err << fmt::format("chemin: pairs without a route, whose trips are left out: {}; the first is {}\n",
                       result.unserved.size(), first);
}

AssignmentResult assign_to_zones(const AssignArguments& arguments, const AssignmentOptions& options, Console console) {
    const QueryArguments& query = arguments.query;
    if (!query.options.empty() || !query.profile.empty() || !query.traffic.empty() || !query.areas.empty() ||
        !arguments.speeds.empty())
        throw UsageError{"a profile, a vehicle's options, --traffic and --write-traffic need a map file of roads"};
    const ZoneProblem problem = read_tntp(query.map, arguments.trips);
    ProgressBar bar{console.err};
    const Interruption interruption;
    AssignmentResult result = assign_traffic(problem, options, bar);
    bar.erase();
    if (!result.unserved.empty()) {
        const ZoneProblem::Trips& first = problem.trips[result.unserved.front()];
        warn_of_unserved(result, fmt::format("from {} to {}", first.from, first.to), console.err);
    }
    return result;
}

AssignmentResult assign_to_roads(const AssignArguments& arguments, const AssignmentOptions& options, Console console) {
    if (!arguments.nodes.empty()) throw UsageError{"--nodes needs a TNTP network"};
    const OpenedMap map{arguments.query, console};
    map.expect_roads("assign");
    TripFile file = read_trips(arguments.trips, map.network());
    if (!file.unread_columns.empty())
        console.err << printable(
                           fmt::format("chemin: {}: each row is one trip, since no column is named trips. Not read: {}",
                                       arguments.trips.string(), fmt::join(file.unread_columns, ", ")))
                    << '\n';
    ProgressBar bar{console.err};
    const Interruption interruption;
    AssignmentResult result =
        assign_traffic(map.engine(), map.request(Service::batch, std::move(file.places)), file.trips, options, bar);
    bar.erase();
    if (!result.unserved.empty())
        warn_of_unserved(result, fmt::format("on line {}", file.lines[result.unserved.front()]), console.err);
    return result;
}

}  // namespace

void run_assign(const AssignArguments& arguments, unsigned threads, Console console) {
    OutputFile rows{arguments.output, console.out};
    std::optional<OutputFile> picture = OutputFile::if_named(arguments.svg, console.out);
    std::optional<OutputFile> speeds = OutputFile::if_named(arguments.speeds, console.out);
    const AssignmentOptions options{arguments.gap, arguments.distance_factor, arguments.toll_factor, threads,
                                    Interruption::has_come};
    const AssignmentResult result = SectionFile::recognises(arguments.query.map)
                                        ? assign_to_roads(arguments, options, console)
                                        : assign_to_zones(arguments, options, console);

    rows.text = "from,to,flow,cost\n";
    for (const AssignmentResult::Link& link : result.links) {
        fmt::format_to(std::back_inserter(rows.text), "{},{},{},{:.12g}\n", link.from, link.to, link.flow, link.cost);
        rows.spill();
    }
    rows.finish();
    if (speeds) {
        speeds->text = "from_osm_node,to_osm_node,kmh\n";
        for (const auto& [from, to, km_per_hour] : result.speeds)
            speeds->text += fmt::format("{},{},{:.4g}\n", fmt::underlying(from), fmt::underlying(to), *km_per_hour);
        speeds->finish();
    }
    if (picture) picture->finish(draw_flows(result, arguments.nodes));
    const std::string summary = fmt::format("the gap is {:.1e} after {} rounds, and all trips cost {:.10g}", result.gap,
                                            result.iterations, result.total_cost);
    if (result.gap > result.wanted_gap)
        throw Error{fmt::format("{:g} was not reached: {}", result.wanted_gap, summary)};
    console.err << "chemin: " << summary << '\n';
}

}  // namespace chemin
