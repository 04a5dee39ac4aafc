#include "engine/map_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/options/options.hpp"
#include "graph/algorithms/connectivity.hpp"
#include "import/places/gazetteer_builder.hpp"
#include "import/report.hpp"
#include "import/squares/detours.hpp"
#include "import/terrain/raster_files.hpp"
#include "store/destinations.hpp"
#include "store/map_file.hpp"
#include "store/map_writer.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// An empty `output` stands for a map that gets no name.
void check_destinations_of(Inputs inputs, const ImportOptions& options, const std::filesystem::path& output = {}) {
    option::check(options);
    std::vector<std::filesystem::path> read = find_rasters(options.elevation);
    read.insert(read.end(), inputs.begin(), inputs.end());
    read.push_back(options.speeds);
    for (const std::string& profile : options.profiles) {
        if (std::filesystem::path{profile}.has_extension()) read.emplace_back(profile);
    }
    for (const std::filesystem::path& feed : options.gtfs) {
        read.push_back(feed);
        if (!is_directory(feed)) continue;
        for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator{feed}) {
            if (lower_case(file.extension().string()) == ".txt") read.push_back(file);
        }
    }
    check_destinations(std::array{Destination{output, FileFormat::map}, Destination{options.report, FileFormat::csv}},
                       read);
}

BuiltMap import_and_preprocess(Inputs inputs, const ImportOptions& options, Progress& progress, MapWriter* writer) {
    if (inputs.empty() || options.profiles.empty()) throw Error{"an import needs an input and a profile"};
    std::vector<Profile> profiles;
    profiles.reserve(options.profiles.size());
    for (const std::string& name : options.profiles) profiles.push_back(load_profile(name, options.set));
    const auto walks = [](const Profile& profile) { return profile.vehicle.mode == TravelMode::walking; };
    if (!options.gtfs.empty() && std::ranges::none_of(profiles, walks)) profiles.push_back(load_profile("foot"));
    for (const Profile& profile : profiles) {
        if (options.warn) std::ranges::for_each(profile.warnings, options.warn);
    }
    std::optional<AtomicFile> report;
    if (!options.report.empty()) report.emplace(options.report);

    BuiltMap built;
    built.map = import_map(inputs, profiles, options, built.summary, progress, writer);
    if (report) {
        const std::string csv = fault_report(built.summary);
        report->write(as_bytes(std::span{csv}));
        report->commit();
    }
    const auto spill = [&] {
        for (Network& network : built.map.networks) writer != nullptr ? writer->spill(network) : pack(network);
    };
    for (Network& network : built.map.networks) {
        spill();
        prepare(network, options.metrics, progress);
        if (options.preprocess || options.hub_labels)
            add_indexes(network, {options.preprocess, options.preprocess, options.hub_labels}, progress, spill);
    }
    spill();
    progress.begin({});
    return built;
}

/// Brings a network with outdated indexes to what an import would make of the same roads, as far as it can without the
/// extract.
void renew(Network& network, Progress& progress, const std::function<void()>& spill) {
    const auto any_metric = [&](auto has) { return std::ranges::any_of(network.metrics, has); };
    IndexChoice choice{.hierarchy = any_metric([](const MetricIndex& index) { return index.hierarchy.has_value(); }),
                       .dissection = false,
                       .hub_labels = any_metric([](const MetricIndex& index) { return index.hub_labels.has_value(); })};
    for (MetricIndex& index : network.metrics) index = {index.weights, index.beeline, index.wanted, {}};
    if (network.roads) network.places = {};
    if (network.roads && drop_detours(network)) {
        network.components = find_components(network.graph);
        choice.dissection = true;
    }
    if (network.dissection) add_indexes(network, choice, progress, spill);
}

}  // namespace

BuiltMap build_map(Inputs inputs, const ImportOptions& options, Progress& progress) {
    check_destinations_of(inputs, options);
    return import_and_preprocess(inputs, options, progress, nullptr);
}

BuiltMap build_map_file(Inputs inputs, const ImportOptions& options, const std::filesystem::path& output,
                        Progress& progress) {
    check_destinations_of(inputs, options, output);
    MapWriter writer{output};  // An output that cannot be written fails before the work, not after it.
    BuiltMap built = import_and_preprocess(inputs, options, progress, &writer);
    progress.begin("write");
    writer.commit(built.map);
    return built;
}

BuiltMap build_temporary_map(Inputs inputs, const ImportOptions& options, Progress& progress) {
    check_destinations_of(inputs, options);
    std::optional<MapWriter> writer;
    try {
        writer.emplace(AtomicFile::Unnamed{std::filesystem::temp_directory_path()});
    } catch (const std::runtime_error&) {
        return build_map(inputs, options, progress);
    }
    return import_and_preprocess(inputs, options, progress, &*writer);
}

void preprocess_map_file(const std::filesystem::path& path, IndexChoice choice, Progress& progress) {
    const SectionFile stored{path};
    verify_map(stored);  // Or damage would be written back under fresh checksums.
    Map map = read_map(stored);
    MapWriter writer{path};
    for (Network& network : map.networks) {
        add_indexes(network, choice, progress, [&] { writer.spill(network); });
        writer.spill(network);
    }
    progress.begin("write");
    writer.commit(map);
}

bool upgrade_map_file(const std::filesystem::path& path, const std::filesystem::path& output, Progress& progress) {
    const SectionFile stored{path};
    verify_map(stored);
    std::error_code missing;
    Map map = read_map(stored);
    const bool is_in_place = equivalent(path, output, missing);
    if (stored.format() == SectionFile::kFormatVersion && !map.gazetteer1 && is_in_place) return false;
    if (!is_in_place) check_destinations(std::array{Destination{output, FileFormat::map}}, {});
    MapWriter writer{output};
    if (const std::optional<Gazetteer1> earlier = std::exchange(map.gazetteer1, {})) {
        progress.begin("places");
        map.gazetteer = migrated(*earlier, map.timetable ? &*map.timetable : nullptr);
    }
    for (Network& network : map.networks) {
        if (stored.has_outdated_indexes()) renew(network, progress, [&] { writer.spill(network); });
        writer.spill(network);
    }
    progress.begin("write");
    writer.commit(map);
    return true;
}

}  // namespace chemin
