#include "formats/learning.hpp"

#include "formats/input/log_file.hpp"
#include "formats/svg/error_plot.hpp"
#include "store/destinations.hpp"
#include "support/atomic_file.hpp"

namespace chemin {

api::Learning learn_from_files(const Transaction& map, const std::vector<std::filesystem::path>& logs,
                               const std::filesystem::path& output, const api::LearnOptions& options,
                               Progress& progress) {
    if (output.empty() || output == "-") throw Error{"the learnt speeds need a file to go to"};
    check_destinations(std::array{Destination{output, FileFormat::csv}, Destination{options.plot, FileFormat::svg}},
                       logs);
    // A file that cannot be written fails before the work, not after it.
    AtomicFile speeds{output};
    std::optional<AtomicFile> plot;
    if (!options.plot.empty()) plot.emplace(options.plot);
    const auto finish = [](AtomicFile& file, const std::string& text) {
        file.write(as_bytes(std::span{text}));
        file.commit();
    };

    const LearningResult result = learn_speeds(map, options.profile, logs_in(logs), progress);
    finish(speeds, result.speeds.spell());
    if (plot) finish(*plot, plot_errors(result));
    return static_cast<const api::Learning&>(result);
}

}  // namespace chemin
