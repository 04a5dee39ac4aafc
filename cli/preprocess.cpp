#include <algorithm>

#include "cli/commands.hpp"
#include "cli/stage_meter.hpp"

namespace chemin {

void run_preprocess(const std::filesystem::path& path, const std::vector<std::string>& algorithms, Console console) {
    const auto is_wanted = [&](std::string_view name) { return std::ranges::count(algorithms, name) > 0; };
    StageMeter meter{console.err};
    preprocess_map_file(path,
                        {.hierarchy = is_wanted("ch"),
                         .dissection = is_wanted("cch") || is_wanted("alt"),
                         .hub_labels = is_wanted("hub")},
                        meter);
    meter.report(console.out);
}

}  // namespace chemin
