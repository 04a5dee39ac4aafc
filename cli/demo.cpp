#include "cli/commands.hpp"
#include "import/demo_town.hpp"
#include "support/atomic_file.hpp"

namespace chemin {

void run_demo(const std::filesystem::path& output) { write_text(output, demo_town()); }

}  // namespace chemin
