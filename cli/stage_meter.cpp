#include "cli/stage_meter.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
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

StageMeter::StageMeter(std::ostream& err) : err_{err}, is_terminal_{&err == &std::cerr && isatty(STDERR_FILENO) != 0} {}

StageMeter::~StageMeter() { erase_bar(); }

void StageMeter::begin(const std::string& stage) {
    end_stage();
    current_ = stage;
    watch_ = {};
    if (!stage.empty()) reach(0);
}

void StageMeter::reach(double fraction) {
    constexpr int kWidth = 30;
    const int percent = std::clamp(static_cast<int>(fraction * 100), 0, 100);
    if (!is_terminal_ || std::exchange(percent_, percent) == percent) return;
    err_ << fmt::format("\r{:<32} [{:<{}}] {:3}%", current_, std::string(percent * kWidth / 100, '#'), kWidth, percent)
         << std::flush;
}

void StageMeter::end_stage() {
    erase_bar();
    if (current_.empty()) return;
    const Stage& stage = stages_.emplace_back(Stage{std::exchange(current_, {}), watch_.seconds(), peak_megabytes()});
    if (!is_terminal_ && stage.seconds > kNoticeableSeconds)
        err_ << fmt::format("{}: done in {:.1f} s\n", stage.name, stage.seconds);
}

void StageMeter::erase_bar() {
    if (std::exchange(percent_, -1) >= 0) err_ << "\r\x1b[K" << std::flush;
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
