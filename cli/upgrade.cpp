#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/stage_meter.hpp"
#include "engine/map_builder.hpp"
#include "store/section_file.hpp"

namespace chemin {
namespace {

struct UpgradeArguments {
    std::filesystem::path map;
    std::filesystem::path output;
};

void run_upgrade(UpgradeArguments& arguments, Console console) {
    const auto& [path, output] = arguments;
    StageMeter meter{console.err};
    const std::filesystem::path& target = output.empty() ? path : output;
    const bool has_written = upgrade_map_file(path, target, meter);
    meter.begin({});
    if (!has_written) {
        console.out << fmt::format("{} has format {} already\n", path.string(), SectionFile::kFormatVersion);
        return;
    }
    console.out << fmt::format("wrote {} in format {}, {:.1f} MB\n", target.string(), SectionFile::kFormatVersion,
                               static_cast<double>(file_size(target)) / 1e6);
}

}  // namespace

void define_upgrade(Command& command) {
    UpgradeArguments& arguments = command.runs(run_upgrade);
    command.option("MAP", arguments.map, "A map file").required();
    command.option("-o,--output", arguments.output, "The map file to write; default: the same");
    command.add_threads();
}

}  // namespace chemin
