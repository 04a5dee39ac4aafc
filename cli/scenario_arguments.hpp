#pragma once

#include <climits>

#include "cli/command.hpp"

namespace chemin {

/// What `agents` and `crowd` share.
template <class Options>
struct ScenarioArguments {
    void add_to(Command& command) {
        command.input("GRID", grid, "A Moving AI .map file").required();
        command.input("TASKS", tasks, "A Moving AI .scen file").required();
        command.option("--count", count, "Take the first N tasks; default: all").within(1, INT_MAX);
        command.destination("-o,--output", output, FileFormat::csv, "A CSV file; default: standard output");
        command.destination("--svg", svg, FileFormat::svg, "Also draw the moving agents into this SVG file");
        command.options({&options});
    }

    std::filesystem::path grid;
    std::filesystem::path tasks;
    std::optional<std::size_t> count;
    std::filesystem::path output;
    std::filesystem::path svg;
    Options options;
};

}  // namespace chemin
