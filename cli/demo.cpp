#include "cli/commands.hpp"
#include "import/demo_town.hpp"
#include "support/file.hpp"

namespace chemin {

void run_demo(const std::filesystem::path& output) {
    const std::string town = demo_town();
    AtomicFile file{output};
    file.write(as_bytes(std::span{town}));
    file.commit();
}

}  // namespace chemin
