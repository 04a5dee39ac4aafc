#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/import_summary.hpp"
#include "cli/stage_meter.hpp"

namespace chemin {

void run_import(const BuildRequest& request, const std::filesystem::path& output, Console console) {
    StageMeter meter{console.err};
    const BuiltMap built = build_map_file(request, output, meter);
    meter.begin({});
    print_import_summary(built, console.out);
    meter.report(console.out);
    console.out << fmt::format("\nwrote {}, {:.1f} MB\n", output.string(),
                               static_cast<double>(file_size(output)) / 1e6);
}

}  // namespace chemin
