#pragma once

#include "cli/command.hpp"

namespace chemin {

/// What `import` and `serve` share.
struct ImportArguments {
    void add_options(Command& command) {
        command.options({&options});
        command.add_threads();
        options.warn = [&err = command.console().err](const std::string& warning) {
            err << "chemin: warning: " << warning << '\n';
        };
    }

    std::vector<std::filesystem::path> inputs;
    api::ImportOptions options;
};

}  // namespace chemin
