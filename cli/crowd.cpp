#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/progress_bar.hpp"
#include "cli/scenario_arguments.hpp"
#include "formats/input/scenario_file.hpp"
#include "formats/json/decimal.hpp"
#include "formats/svg/motion_picture.hpp"

namespace chemin {
namespace {

/// A large crowd has tens of millions of rows, so they are spelled in fixed point.
void add_frame_rows(double seconds, std::span<const AgentPlace> frame, std::string& text) {
    const std::string time = fmt::format(",{:.12g},", seconds);
    for (const auto& [agent, place] : frame) {
        std::array<char, 4 * kFixedWidth + 32> row;
        char* end = std::ranges::copy(time, fmt::format_to(row.data(), "{}", agent.value)).out;
        end = write_fixed<3>(end, std::llrint(place.x * 1000));
        *end++ = ',';
        end = write_fixed<3>(end, std::llrint(place.y * 1000));
        *end++ = '\n';
        text.append(row.data(), end);
    }
}

void run_crowd(ScenarioArguments<api::CrowdOptions>& arguments, Console console) {
    OutputFile rows{arguments.output, console.out};
    std::optional<OutputFile> picture = OutputFile::if_named(arguments.svg, console.out);
    const Scenario scenario = read_scenario(arguments.grid, arguments.tasks, arguments.count);
    rows.text = "agent,time,x,y\n";
    MotionPicture motion;
    ProgressBar bar{console.err};
    const auto take_frame = [&](double seconds, std::span<const AgentPlace> frame) {
        add_frame_rows(seconds, frame, rows.text);
        rows.spill();
        if (picture) motion.add(frame);
    };
    const CrowdResult result = move_crowd(scenario, arguments.options, take_frame, bar);
    bar.erase();
    rows.finish();
    if (picture) picture->finish(motion.svg(result.grid, crowd_style(arguments.options)));
    if (!result.stuck.empty())
        scenario.refuse(result.stuck.front(),
                        fmt::format("is one of {} that are stuck after {:g} s", result.stuck.size(), result.seconds));
    console.err << fmt::format("chemin: the last agent arrives after {:g} s\n", result.seconds);
}

}  // namespace

void define_crowd(Command& command) {
    ScenarioArguments<api::CrowdOptions>& arguments = command.runs(run_crowd);
    arguments.add_to(command);
}

}  // namespace chemin
