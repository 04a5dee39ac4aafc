#include <fmt/compile.h>

#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/scenario_arguments.hpp"
#include "formats/input/scenario_file.hpp"
#include "formats/svg/motion_picture.hpp"

namespace chemin {
namespace {

void run_agents(ScenarioArguments<api::AgentOptions>& arguments, Console console) {
    OutputFile rows{arguments.output, console.out};
    std::optional<OutputFile> picture = OutputFile::if_named(arguments.svg, console.out);
    const Scenario scenario = read_scenario(arguments.grid, arguments.tasks, arguments.count);
    const AgentsResult result = [&] {
        ProgressBar bar{console.err};
        const Interruption interruption;
        return plan_agents(scenario, arguments.options, bar);
    }();

    rows.text = "agent,step,x,y\n";
    for (std::size_t agent = 0; agent < result.paths.size(); ++agent) {
        for (std::size_t step = 0; const api::GridCell cell : result.paths[agent])
            fmt::format_to(std::back_inserter(rows.text), FMT_COMPILE("{},{},{},{}\n"), agent, step++, cell.x, cell.y);
        rows.spill();
    }
    rows.finish();
    if (picture) picture->finish(draw_agents(result));
    console.err << fmt::format("chemin: the sum of arrivals is {}{}; alone, it would be {}\n", result.cost,
                               result.is_optimal ? ", which is the least possible" : "", result.lower_bound);
}

}  // namespace

void define_agents(Command& command) {
    ScenarioArguments<api::AgentOptions>& arguments = command.runs(run_agents);
    command.add_threads();
    arguments.add_to(command);
    arguments.options.stop = Interruption::has_come;
}

}  // namespace chemin
