#include "cli/commands.hpp"
#include "import/demo_town.hpp"
#include "support/atomic_file.hpp"

namespace chemin {
namespace {

void run_demo(std::filesystem::path& output, Console /*console*/) { write_text(output, demo_town()); }

}  // namespace

void define_demo(Command& command) {
    std::filesystem::path& output = command.runs(run_demo);
    command.destination("-o,--output", output, FileFormat::osm, "The .osm file to write").required();
}

}  // namespace chemin
