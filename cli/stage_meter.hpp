#pragma once

#include <ostream>
#include <vector>

#include "cli/progress_bar.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

/// Times each stage, and shows it: as a bar on a terminal, and otherwise as a line when the stage ends.
class StageMeter : public Progress {
public:
    explicit StageMeter(std::ostream& err) : err_{err}, bar_{err} {}

    void begin(const std::string& stage) override;
    void reach(double fraction) override { bar_.reach(fraction); }

    /// Ends the last stage, and prints the time and the peak memory of each.
    void report(std::ostream& out);

private:
    struct Stage {
        std::string name;
        double seconds;
        double peak_megabytes;
    };

    void end_stage();

    std::ostream& err_;
    ProgressBar bar_;
    std::string current_;
    Stopwatch watch_;
    std::vector<Stage> stages_;
};

}  // namespace chemin
