#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/import_arguments.hpp"
#include "cli/import_summary.hpp"
#include "cli/stage_meter.hpp"
#include "engine/map_builder.hpp"

namespace chemin {
namespace {

struct ImportToFile : ImportArguments {
    std::filesystem::path output;
};

void run_import(ImportToFile& arguments, Console console) {
    StageMeter meter{console.err};
    const BuiltMap built = build_map_file(arguments.inputs, arguments.options, arguments.output, meter);
    meter.begin({});
    print_import_summary(built, console.out);
    meter.report(console.out);
    console.out << fmt::format("\nwrote {}, {:.1f} MB\n", arguments.output.string(),
                               static_cast<double>(file_size(arguments.output)) / 1e6);
}

}  // namespace

void define_import(Command& command) {
    ImportToFile& arguments = command.runs(run_import);
    command.option("INPUT", arguments.inputs, ".osm.pbf, .osm, .osm.gz, .osm.bz2, .o5m; .gr and .co; or a grid's .map")
        .required();
    command.option("-o,--output", arguments.output, "The map file to write").required();
    arguments.add_options(command);
}

}  // namespace chemin
