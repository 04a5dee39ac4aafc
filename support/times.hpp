#pragma once

#include <optional>
#include <string_view>

// Times and spans as people and spreadsheets write them, in seconds. Dates with a time are read by `parse_time`.
#include "support/time_zone.hpp"

namespace chemin {

/// `8:30` or `25:10:00`. A second may be the 60th.
std::optional<double> parse_clock(std::string_view text, unsigned most_minutes = 59);

/// That, `8h30`, `8:30 pm`, or a number of seconds. A number so small that it may be an hour is refused.
std::optional<double> parse_time_of_day(std::string_view cell);

/// A number of `unit` seconds, one with `s` or `min`, or `0:05:00`. `5:00` could be minutes or hours.
std::optional<double> parse_span(std::string_view cell, double unit = 1);

/// As `parse_time`, also with dates as spreadsheets write them: `2026/03/04`, `04.03.2026` or `4 Mar 2026`.
std::optional<WrittenTime> parse_time_cell(std::string_view cell);

/// Where a day or a time begins or, with `is_end`, where it ends. So a day is included whole.
std::optional<WrittenTime> parse_bound(std::string_view cell, bool is_end);

/// Since 1970: from such a time, or from a number of seconds or milliseconds.
std::optional<double> parse_timestamp(std::string_view text);

}  // namespace chemin
