#include "cli/map_builder.hpp"

#include <fmt/core.h>

#include "import/import.hpp"
#include "preprocess/preprocess.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

void print_notes(const Notes& notes, std::ostream& out) {
    for (const auto& [reason, tally] : notes.tallies()) {
        const OsmType type = tally.example.type;
        const char* kind = type == OsmType::node ? "node" : type == OsmType::way ? "way" : "relation";
        out << fmt::format("  {:>7}  {} (such as {} {})\n", tally.count, reason, kind,
                           static_cast<std::int64_t>(tally.example.id));
    }
}

void print_summary(const Map& map, ImportSummary& summary, std::ostream& out) {
    if (map.networks.front().roads) {
        out << fmt::format("read {} ways, {} of their nodes and {} turn restrictions\n", summary.ways, summary.nodes,
                           summary.restrictions);
        print_notes(summary.notes[""], out);
    }
    for (const Network& network : map.networks) {
        out << fmt::format("{}: {}{} vertices, {} arcs\n", network.name,
                           network.roads ? fmt::format("{} edges, ", network.roads->edges.size()) : "",
                           network.graph.vertex_count(), network.graph.arc_count());
        print_notes(summary.notes[network.name], out);
    }
}

}  // namespace

Map build_map(const BuildArguments& arguments, Progress& progress, std::ostream& summary, MapWriter* writer) {
    std::vector<Profile> profiles;
    for (const std::string& name : arguments.profiles) profiles.push_back(load_profile(name, arguments.overrides));
    std::vector<Metric> metrics;
    for (const std::string& name : arguments.metrics) metrics.push_back(*named<Metric>(kMetricNames, name));

    ImportSummary read;
    Map map = import_map(arguments.inputs, profiles, arguments.settings, read, progress);
    for (Network& network : map.networks) {
        const auto shelve = [&] {
            if (writer != nullptr) writer->shelve(network);
        };
        shelve();
        prepare(network, metrics, progress);
        if (!arguments.skip_preprocessing) add_indexes(network, {}, progress, shelve);
        shelve();
    }
    progress.begin({});
    print_summary(map, read, summary);
    return map;
}

}  // namespace chemin
