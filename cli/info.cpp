#include <fmt/format.h>

#include "cli/commands.hpp"
#include "engine/engine.hpp"
#include "formats/json/replies.hpp"

namespace chemin {
namespace {

void print_network(const Network& network, std::ostream& out) {
    out << fmt::format("\n{}\n  {} vertices, {} arcs, {} strong components\n", network.name,
                       network.graph.vertex_count(), network.graph.arc_count(),
                       network.components.condensation.vertex_count());
    if (network.roads) {
        const Box& bounds = network.segments->bounds();
        out << fmt::format("  {} edges, {} junctions, from {},{} to {},{}\n", network.roads->edges.size(),
                           network.roads->exits.size(), bounds.min.lon(), bounds.min.lat(), bounds.max.lon(),
                           bounds.max.lat());
    }
    for (std::size_t i = 0; i < network.metrics.size(); ++i) {
        const MetricIndex& index = network.metrics[i];
        out << fmt::format(
            "  {:<9} {}, {}{}\n", network.metric_name(i),
            index.hierarchy ? fmt::format("hierarchy of {} arcs", index.hierarchy->halves.size()) : "no hierarchy",
            index.landmarks ? fmt::format("{} landmarks", Landmarks::kLanes) : "no landmarks",
            index.hub_labels
                ? fmt::format(", {:.1f} MB of hub labels", static_cast<double>(index.hub_labels->bytes()) / 1e6)
                : "");
    }
}

}  // namespace

void run_info(const InfoArguments& arguments, Console console) {
    const std::shared_ptr<const Snapshot> snapshot = Engine{arguments.map, {.verifies = arguments.verify}}.snapshot();
    if (arguments.json) {
        Buffer body;
        Json json{body};
        json.object([&] {
            json.member("format", SectionFile::kFormatVersion);
            json.member("bytes", file_size(arguments.map));
            json.member("verified", arguments.verify);
            write_info_members(json, *snapshot);
        });
        console.out << text_of(body) << '\n';
        return;
    }
    console.out << fmt::format("{}: format {}, {:.1f} MB in {} sections{}\n", arguments.map.string(),
                               SectionFile::kFormatVersion, static_cast<double>(file_size(arguments.map)) / 1e6,
                               snapshot->file->sections().size(), arguments.verify ? ", all checksums right" : "");
    for (const LiveProfile& profile : snapshot->profiles) print_network(profile.network().stored, console.out);
}

}  // namespace chemin
