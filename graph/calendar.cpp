#include "graph/calendar.hpp"

#include <chrono>

namespace chemin {
namespace {

bool is_on_day(const TimeSpan& span, std::chrono::sys_days day) {
    if ((span.weekdays >> (std::chrono::weekday{day}.iso_encoding() - 1) & 1) == 0) return false;
    const std::chrono::year_month_day date{day};
    const bool has_year = span.first_date >= date_number(1, 0, 0);
    const std::uint32_t number = date_number(has_year ? static_cast<unsigned>(int{date.year()}) : 0,
                                             unsigned{date.month()}, unsigned{date.day()});
    const bool has_begun = number >= span.first_date;
    const bool goes_on = number <= span.last_date;
    return span.first_date <= span.last_date ? has_begun && goes_on : has_begun || goes_on;
}

/// By the spans that start on `day`. The minute may lie in the next.
bool holds_from(std::span<const TimeSpan> condition, std::chrono::sys_days day, std::int64_t minute) {
    bool is_true = false;
    for (const TimeSpan& span : condition) {
        const bool is_during = minute >= span.from_minute && minute < span.to_minute;
        if ((is_during || span.clears_day) && is_on_day(span, day)) is_true = is_during && !span.is_off;
    }
    return is_true;
}

}  // namespace

bool holds(std::span<const TimeSpan> condition, LocalTime time) {
    const std::chrono::sys_time<std::chrono::minutes> minute{std::chrono::minutes{time.minutes_since_1970}};
    const auto day = floor<std::chrono::days>(minute);
    const std::int64_t of_day = (minute - day).count();
    return holds_from(condition, day, of_day) ||
           holds_from(condition, day - std::chrono::days{1}, of_day + kMinutesPerDay);
}

}  // namespace chemin
