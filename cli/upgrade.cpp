#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/stage_meter.hpp"
#include "store/section_file.hpp"

namespace chemin {

void run_upgrade(const std::filesystem::path& path, const std::filesystem::path& output, Console console) {
    StageMeter meter{console.err};
    const std::filesystem::path& target = output.empty() ? path : output;
    const std::uint32_t format = upgrade_map_file(path, target, meter);
    meter.begin({});
    if (format == SectionFile::kFormatVersion && equivalent(path, target)) {
        console.out << fmt::format("{} has format {} already\n", path.string(), format);
        return;
    }
    console.out << fmt::format("wrote {} in format {}, {:.1f} MB\n", target.string(), SectionFile::kFormatVersion,
                               static_cast<double>(file_size(target)) / 1e6);
}

}  // namespace chemin
