#include "engine/map_builder.hpp"

#include <fmt/core.h>

#include "store/map_file.hpp"
#include "store/map_writer.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

BuiltMap import_and_preprocess(const BuildRequest& request, Progress& progress, MapWriter* writer) {
    if (request.inputs.empty() || request.profiles.empty()) throw Error{"an import needs an input and a profile"};
    std::vector<Profile> profiles;
    profiles.reserve(request.profiles.size());
    for (const std::string& name : request.profiles) profiles.push_back(load_profile(name, request.overrides));

    BuiltMap built;
    built.map = import_map(request.inputs, profiles, request.settings, built.summary, progress);
    for (Network& network : built.map.networks) {
        const auto spill = [&] {
            if (writer != nullptr) writer->spill(network);
        };
        spill();
        prepare(network, request.metrics, progress);
        if (!request.skips_preprocessing) add_indexes(network, {}, progress, spill);
        spill();
    }
    progress.begin({});
    return built;
}

void refuse_to_overwrite_an_input(const BuildRequest& request, const std::filesystem::path& output) {
    for (const std::filesystem::path& input : request.inputs) {
        std::error_code missing;
        if (equivalent(input, output, missing))
            throw Error{fmt::format("{}: the map would overwrite its own input", output.string())};
    }
    const bool is_named_like_one =
        is_one_of(lower_case(output.extension().string()), {".osm", ".pbf", ".gz", ".bz2", ".gr", ".co", ".toml"});
    if (is_named_like_one && exists(output) && !SectionFile::recognises(output))
        throw Error{fmt::format("{}: the map would overwrite what looks like an input", output.string())};
}

}  // namespace

BuiltMap build_map(const BuildRequest& request, Progress& progress) {
    return import_and_preprocess(request, progress, nullptr);
}

BuiltMap build_map_file(const BuildRequest& request, const std::filesystem::path& output, Progress& progress) {
    refuse_to_overwrite_an_input(request, output);
    MapWriter writer{output};  // An output that cannot be written fails before the work, not after it.
    BuiltMap built = import_and_preprocess(request, progress, &writer);
    progress.begin("write");
    writer.commit(built.map);
    return built;
}

void preprocess_map_file(const std::filesystem::path& path, IndexChoice choice, Progress& progress) {
    const SectionFile stored{path};
    stored.verify();  // Or damage would be written back under fresh checksums.
    Map map = read_map(stored);
    MapWriter writer{path};
    for (Network& network : map.networks) add_indexes(network, choice, progress, [&] { writer.spill(network); });
    progress.begin("write");
    writer.commit(map);
}

}  // namespace chemin
