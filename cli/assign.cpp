#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/opened_map.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "formats/input/tntp.hpp"
#include "formats/input/trip_file.hpp"
#include "formats/svg/flow_picture.hpp"
#include "store/section_file.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct AssignArguments : MapArguments {
    std::filesystem::path trips;
    AssignOptions options{.stop = Interruption::has_come};
    std::filesystem::path output;
    std::filesystem::path svg;
    std::filesystem::path speeds;
};

void warn_of_unserved(const AssignmentResult& result, std::string_view first, std::ostream& err) {
    err << fmt::format("chemin: pairs without a route, whose trips are left out: {}; the first is {}\n",
                       result.unserved.size(), first);
}

AssignmentResult assign_to_zones(const AssignArguments& arguments, Console console) {
    if (arguments.given->has_read_any() || !arguments.request.profile.empty() || !arguments.traffic.empty() ||
        !arguments.speeds.empty())
        throw UsageError{"a profile, a vehicle's options, --traffic and --write-traffic need a map file of roads"};
    const ZoneProblem problem = read_tntp(arguments.map, arguments.trips);
    ProgressBar bar{console.err};
    const Interruption interruption;
    AssignmentResult result = assign_traffic(problem, arguments.options, bar);
    bar.erase();
    if (!result.unserved.empty()) {
        const ZoneProblem::Trips& first = problem.trips[result.unserved.front()];
        warn_of_unserved(result, fmt::format("from {} to {}", first.from, first.to), console.err);
    }
    return result;
}

AssignmentResult assign_to_roads(const AssignArguments& arguments, Console console) {
    if (!arguments.options.nodes.empty()) throw UsageError{"--nodes needs a TNTP network"};
    const OpenedMap map{arguments, console};
    map.expect_roads("assign");
    TripFile file = read_trips(arguments.trips, *map, map.network());
    if (!file.unread_columns.empty())
        console.err << printable(
                           fmt::format("chemin: {}: each row is one trip, since no column is named trips. Not read: {}",
                                       arguments.trips.string(), fmt::join(file.unread_columns, ", ")))
                    << '\n';
    ProgressBar bar{console.err};
    const Interruption interruption;
    AssignmentResult result = assign_traffic(*map, file.places, arguments.request, file.trips, arguments.options, bar);
    bar.erase();
    if (!result.unserved.empty())
        warn_of_unserved(result, fmt::format("on line {}", file.lines[result.unserved.front()]), console.err);
    return result;
}

void run_assign(AssignArguments& arguments, Console console) {
    if (!arguments.options.nodes.empty() && arguments.svg.empty()) throw UsageError{"--nodes requires --svg"};
    OutputFile rows{arguments.output, console.out};
    std::optional<OutputFile> picture = OutputFile::if_named(arguments.svg, console.out);
    std::optional<OutputFile> speeds = OutputFile::if_named(arguments.speeds, console.out);
    const AssignmentResult result = SectionFile::recognises(arguments.map) ? assign_to_roads(arguments, console)
                                                                           : assign_to_zones(arguments, console);

    rows.text = "from,to,flow,cost\n";
    for (const AssignmentResult::Link& link : result.links) {
        fmt::format_to(std::back_inserter(rows.text), "{},{},{},{:.12g}\n", link.from, link.to, link.flow, link.cost);
        rows.spill();
    }
    rows.finish();
    if (speeds) {
        speeds->text = "from_osm_node,to_osm_node,kmh\n";
        for (const api::SegmentSpeed& speed : result.speeds)
            speeds->text += fmt::format("{},{},{:.4g}\n", speed.from_osm_node, speed.to_osm_node, speed.km_per_hour);
        speeds->finish();
    }
    if (picture) picture->finish(draw_flows(result, arguments.options.nodes));
    const std::string summary = fmt::format("the gap is {:.1e} after {} rounds, and all trips cost {:.10g}", result.gap,
                                            result.iterations, result.total_cost);
    if (result.gap > result.wanted_gap)
        throw Error{fmt::format("{:g} was not reached: {}", result.wanted_gap, summary)};
    console.err << "chemin: " << summary << '\n';
}

}  // namespace

void define_assign(Command& command) {
    AssignArguments& arguments = command.runs(run_assign);
    arguments.add_map(command, "NETWORK").described_as("A TNTP network, or a map file of roads");
    command.input("TRIPS", arguments.trips, "TNTP trips, or CSV with from_lon,from_lat,to_lon,to_lat,trips").required();
    command.options({&arguments.options});
    command.destination("-o,--output", arguments.output, FileFormat::csv, "A CSV file; default: standard output");
    command.destination("--svg", arguments.svg, FileFormat::svg, "Also draw the flows into this SVG file");
    command.destination("--write-traffic", arguments.speeds, FileFormat::csv,
                        "Also write the roads' speeds, as --traffic reads them");
    arguments.add_options(command, Service::vehicle);
}

}  // namespace chemin
