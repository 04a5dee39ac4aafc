#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/opened_map.hpp"
#include "cli/progress_bar.hpp"
#include "formats/learning.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

struct LearnArguments : MapArguments {
    std::vector<std::filesystem::path> logs;
    std::filesystem::path output;
    std::filesystem::path plot;
};

void print_learning(const api::Learning& learning, std::ostream& out) {
    out << fmt::format("learnt from {} traces and {} trips: {} roads in {} periods, and {} turns\n", learning.traces,
                       learning.trips, learning.roads, learning.periods, learning.turns);
    if (learning.undated > 0)
        out << fmt::format("  {:>7}  trip without a departure's date and time: counts for an ordinary day\n",
                           learning.undated);
    for (const auto& [reason, count, first] : learning.skipped)
        out << fmt::format("  {:>7}  {}: skipped (such as {})\n", count, reason, printable(first));
    if (learning.kept_back == 0) {
        out << "too few trips to keep any back, so the error is not known\n";
        return;
    }
    out << fmt::format("on the {} trips that were kept back:\n{:>17}{:>18}\n", learning.kept_back, "error",
                       "predicted / true");
    for (const auto& [name, accuracy] : {std::pair{"before", learning.before}, std::pair{"after", learning.after}})
        out << fmt::format("  {:<6}{:>8.1f}%{:>18.2f}\n", name, 100 * accuracy.error, accuracy.ratio);
}

void run_learn(LearnArguments& arguments, Console console) {
    const OpenedMap map{arguments, console};
    map.expect_roads("learn");
    ProgressBar bar{console.err};
    const api::Learning learning =
        learn_from_files(*map, arguments.logs, arguments.output, {arguments.request.profile, arguments.plot}, bar);
    bar.erase();
    print_learning(learning, console.out);
    console.out << fmt::format("wrote {}, {:.1f} MB; give it to import --speeds\n", arguments.output.string(),
                               static_cast<double>(file_size(arguments.output)) / 1e6);
}

}  // namespace

void define_learn(Command& command) {
    LearnArguments& arguments = command.runs(run_learn);
    arguments.add_bare_map(command);
    command
        .input("LOGS", arguments.logs,
               "Traces with times, or CSV with from_lon,from_lat,to_lon,to_lat,departure,duration")
        .required();
    command.destination("-o,--output", arguments.output, FileFormat::csv, "The file of speeds to write").required();
    command.option("--profile", arguments.request.profile, "Whose logs they are; default: the map's first");
    command.destination("--plot", arguments.plot, FileFormat::svg,
                        "Also draw the errors before and after into this SVG file");
    command.add_threads();
}

}  // namespace chemin
