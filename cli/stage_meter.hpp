#pragma once

#include <ostream>
#include <vector>

#include "support/progress.hpp"
#include "support/stopwatch.hpp"

namespace chemin {

/// Times each stage, and shows it: as a bar on a terminal, and otherwise as a line when the stage ends.
class StageMeter : public Progress {
public:
    explicit StageMeter(std::ostream& err);
    ~StageMeter() override;
    StageMeter(const StageMeter&) = delete;
    StageMeter& operator=(const StageMeter&) = delete;

    void begin(const std::string& stage) override;
    void reach(double fraction) override;

    /// Ends the last stage, and prints the time and the peak memory of each.
    void report(std::ostream& out);

private:
    struct Stage {
        std::string name;
        double seconds;
        double peak_megabytes;
    };

    void end_stage();
    void erase_bar();

    std::ostream& err_;
    bool is_terminal_;
    std::string current_;
    int percent_ = -1;
    Stopwatch watch_;
    std::vector<Stage> stages_;
};

}  // namespace chemin
