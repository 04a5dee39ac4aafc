#include "cli/stage_meter.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <utility>

namespace chemin {
namespace {

/// Off a terminal, quicker stages pass without a line, so that a bad file's error stands alone.
constexpr double kNoticeableSeconds = 2;

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) / 1024;
}

}  // namespace

void StageMeter::begin(const std::string& stage) {
    end_stage();
    current_ = stage;
    watch_ = {};
    bar_.begin(stage);
}

void StageMeter::end_stage() {
    bar_.erase();
    if (current_.empty()) return;
    const Stage& stage = stages_.emplace_back(Stage{std::exchange(current_, {}), watch_.seconds(), peak_megabytes()});
    if (!bar_.is_on_terminal() && stage.seconds > kNoticeableSeconds)
        err_ << fmt::format("{}: done in {:.1f} s\n", stage.name, stage.seconds);
}

void StageMeter::report(std::ostream& out) {
    end_stage();
    Stage total{"total", 0, peak_megabytes()};
    for (const Stage& stage : stages_) total.seconds += stage.seconds;
    stages_.push_back(total);
    out << fmt::format("\n{:<32} {:>9} {:>19}\n", "stage", "time", "peak memory so far");
    for (const Stage& stage : stages_)
        out << fmt::format("{:<32} {:>7.2f} s {:>16.0f} MB\n", stage.name, stage.seconds, stage.peak_megabytes);
}

}  // namespace chemin
