#pragma once

#include <cmath>
#include <filesystem>
#include <ostream>

#include <fmt/core.h>

#include "support/refusal.hpp"
#include "support/text.hpp"

namespace chemin {

/// Tells of the bad rows of a file: of the first few by their line, and of the rest by their number.
class RowReport {
public:
    RowReport(const std::filesystem::path& path, std::ostream& err) : path_{path.string()}, err_{err} {}

    void complain(std::size_t line, std::string_view cause) {
        if (++count_ <= kMaxShown) err_ << fmt::format("{}, line {}: {}\n", path_, line, printable(cause));
    }
    void finish() const {
        if (count_ > kMaxShown) err_ << fmt::format("{}: and {} more bad rows\n", path_, count_ - kMaxShown);
    }

private:
    static constexpr std::size_t kMaxShown = 10;

    std::string path_;
    std::ostream& err_;
    std::size_t count_ = 0;
};

/// A refusal of `Engine::check_places`, for a row. The engine's own words number the coordinates of a request.
inline std::string place_complaint(const Refusal& refusal) {
    const std::string_view hint = cut(refusal.what(), ':').second;
    return fmt::format("There is no road near this place{}{}", hint.empty() ? "" : ":", hint);
}

/// A result, for a cell.
inline std::string decimal(double value) { return fmt::format("{}", std::round(value * 1e4) / 1e4); }

}  // namespace chemin
