#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "engine/engine.hpp"
#include "formats/json/replies.hpp"
#include "graph/landmarks.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct InfoArguments {
    std::filesystem::path map;
    bool json = false;
    bool verify = false;
};

void print_network(const Network& network, std::ostream& out) {
    out << fmt::format("\n{}\n  {} vertices, {} arcs, {} strong components\n", network.name,
                       network.graph.vertex_count(), network.graph.arc_count(),
                       network.components.condensation.vertex_count());
    if (network.roads) {
        const Box bounds = network.segments->bounds();
        out << fmt::format("  {} edges, {} junctions, from {},{} to {},{}\n", network.roads->edges.size(),
                           network.roads->exits.size(), bounds.min.lon(), bounds.min.lat(), bounds.max.lon(),
                           bounds.max.lat());
        if (network.roads->data_version) out << "  data of " << printable(network.roads->data_version->text) << '\n';
    }
    for (std::size_t i = 0; i < network.metrics.size(); ++i) {
        const MetricIndex& index = network.metrics[i];
        out << fmt::format(
            "  {:<9} {}, {}{}\n", network.metric_name(i),
            index.hierarchy ? fmt::format("hierarchy of {} arcs", index.hierarchy->halves.size()) : "no hierarchy",
            network.is_preprocessed(i) ? fmt::format("{} landmarks", Landmarks::kLanes) : "no landmarks",
            index.hub_labels
                ? fmt::format(", {:.1f} MB of hub labels", static_cast<double>(index.hub_labels->bytes()) / 1e6)
                : "");
    }
}

/// The bytes that one or more sections name.
struct StoredBytes {
    std::vector<std::string_view> names;
    std::size_t size = 0;
};

/// The largest first.
std::vector<StoredBytes> stored_bytes_of(const SectionFile& file) {
    std::vector<StoredBytes> all;
    std::map<std::pair<const std::byte*, std::size_t>, std::size_t> places;
    for (const auto& [name, bytes, checksum] : file.sections()) {
        const auto [place, is_new] = places.try_emplace({bytes.data(), bytes.size()}, all.size());
        if (is_new) all.push_back({{}, bytes.size()});
        all[place->second].names.push_back(name);
    }
    std::ranges::stable_sort(all, std::greater{}, &StoredBytes::size);
    return all;
}

void write_sections(Json& json, const SectionFile& file) {
    json.key("sections").array([&] {
        for (const StoredBytes& stored : stored_bytes_of(file)) {
            json.object([&] {
                json.member("name", stored.names.front());
                json.member("bytes", stored.size);
                if (stored.names.size() == 1) return;
                json.key("shared_with").array([&] {
                    for (const std::string_view name : std::span{stored.names}.subspan(1)) json.value(name);
                });
            });
        }
    });
}

void print_sections(const SectionFile& file, std::ostream& out) {
    out << fmt::format("\n{:>14}  section\n", "bytes");
    for (const auto& [names, size] : stored_bytes_of(file)) {
        out << fmt::format("{:>14}  {}{}\n", size, printable(names.front()),
                           names.size() > 1 ? fmt::format(", and {} more with the same bytes", names.size() - 1) : "");
    }
}

void run_info(InfoArguments& arguments, Console console) {
    const Snapshot snapshot = Snapshot::open(arguments.map, arguments.verify);
    const SectionFile& file = *snapshot.file;
    if (arguments.json) {
        Buffer body;
        Json json{body};
        json.object([&] {
            json.member("format", file.format());
            json.member("bytes", file_size(arguments.map));
            json.member("verified", arguments.verify);
            write_info_members(json, snapshot);
            write_sections(json, file);
        });
        console.out << text_of(body) << '\n';
        return;
    }
    console.out << fmt::format("{}: format {}, {:.1f} MB in {} sections{}\n", arguments.map.string(), file.format(),
                               static_cast<double>(file_size(arguments.map)) / 1e6, file.sections().size(),
                               arguments.verify ? ", all checksums right" : "");
    if (const Gazetteer* gazetteer = snapshot.gazetteer()) {
        console.out << fmt::format("{} named places, {} addresses\n", gazetteer->places.size(),
                                   gazetteer->houses.items.size());
    }
    for (const LiveProfile& profile : snapshot.profiles) print_network(profile.network().stored, console.out);
    print_sections(file, console.out);
    if (const auto advice = file.upgrade_advice()) console.err << "chemin: " << printable(*advice) << '\n';
}

}  // namespace

void define_info(Command& command) {
    InfoArguments& arguments = command.runs(run_info);
    command.option("MAP", arguments.map, "A map file").required();
    command.flag("--json", arguments.json, "Print JSON");
    command.flag("--verify", arguments.verify, "Check every checksum");
}

}  // namespace chemin
