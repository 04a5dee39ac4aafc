#pragma once

#include <optional>
#include <ostream>
#include <string>

#include "support/progress.hpp"

namespace chemin {

/// One line that is drawn again and again. It shows only if `err` is a terminal.
class ProgressBar : public Progress {
public:
    explicit ProgressBar(std::ostream& err);
    ~ProgressBar() override { erase(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void begin(const std::string& stage) override;
    void reach(double fraction) override { show(stage_, fraction); }

    /// Without a fraction, only the label shows.
    void show(const std::string& label, std::optional<double> fraction);
    /// Call this before anything else is written to the terminal.
    void erase();
    bool is_on_terminal() const { return is_on_terminal_; }

private:
    std::ostream& err_;
    bool is_on_terminal_;
    std::string stage_;
    std::string shown_;
};

}  // namespace chemin
