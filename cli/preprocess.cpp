#include "preprocess/preprocess.hpp"

#include "cli/commands.hpp"
#include "cli/stage_meter.hpp"
#include "graph/map_file.hpp"
#include "graph/map_writer.hpp"

namespace chemin {

void run_preprocess(const std::filesystem::path& path, const std::vector<std::string>& algorithms, Console console) {
    const SectionFile stored{path};
    stored.verify();  // Or damage would be written back under fresh checksums.
    Map map = read_map(stored);
    MapWriter writer{path};
    StageMeter meter{console.err};
    const IndexChoice choice{std::ranges::count(algorithms, "ch") > 0, std::ranges::count(algorithms, "alt") > 0,
                             std::ranges::count(algorithms, "cch") > 0};
    for (Network& network : map.networks) add_indexes(network, choice, meter);
    meter.begin("write");
    writer.commit(map);
    meter.report(console.out);
}

}  // namespace chemin
