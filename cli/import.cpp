#include <fmt/core.h>

#include "cli/map_builder.hpp"
#include "cli/stage_meter.hpp"
#include "graph/section_file.hpp"
#include "support/text.hpp"

namespace chemin {

void run_import(const BuildArguments& arguments, const std::filesystem::path& output, Console console) {
    for (const std::filesystem::path& input : arguments.inputs) {
        std::error_code missing;
        if (equivalent(input, output, missing))
            throw Error{fmt::format("{}: the map would overwrite its own input", output.string())};
    }
    if (exists(output) &&
        is_one_of(lower_case(output.extension().string()), {".osm", ".pbf", ".gz", ".bz2", ".gr", ".co", ".toml"}) &&
        !SectionFile::recognises(output))
        throw Error{fmt::format("{}: the map would overwrite what looks like an input", output.string())};
    MapWriter writer{output};  // An output that cannot be written fails before the work, not after it.
    StageMeter meter{console.err};
    const Map map = build_map(arguments, meter, console.out, &writer);
    meter.begin("write");
    writer.commit(map);
    meter.report(console.out);
    console.out << fmt::format("\nwrote {}, {:.1f} MB\n", output.string(),
                               static_cast<double>(file_size(output)) / 1e6);
}

}  // namespace chemin
