#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

namespace chemin {

ProgressBar::ProgressBar(std::ostream& err)
    : err_{err}, is_on_terminal_{&err == &std::cerr && isatty(STDERR_FILENO) != 0} {}

void ProgressBar::begin(const std::string& stage) {
    stage_ = stage;
    stage.empty() ? erase() : reach(0);
}

void ProgressBar::show(const std::string& label, std::optional<double> fraction) {
    constexpr int kWidth = 30;
    if (!is_on_terminal_) return;
    const int percent = std::clamp(static_cast<int>(fraction.value_or(0) * 100), 0, 100);
    const std::string line = fraction ? fmt::format("{:<32} [{:<{}}] {:3}%", label,
                                                    std::string(percent * kWidth / 100, '#'), kWidth, percent)
                                      : label;
    if (std::exchange(shown_, line) != line) err_ << '\r' << line << "\x1b[K" << std::flush;
}

void ProgressBar::erase() {
    if (!std::exchange(shown_, {}).empty()) err_ << "\r\x1b[K" << std::flush;
}

}  // namespace chemin
