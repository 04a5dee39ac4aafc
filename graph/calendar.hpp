#pragma once

#include <span>

#include "graph/units.hpp"

namespace chemin {

/// A point in time, in the counts of `Duration` since 1970 began in UTC.
struct Instant {
    std::int64_t count = 0;

    friend constexpr Instant operator+(Instant time, Duration later) { return {time.count + later.count}; }
    friend constexpr Instant operator-(Instant time, Duration earlier) { return {time.count - earlier.count}; }
    friend constexpr Duration operator-(Instant a, Instant b) { return {a.count - b.count}; }
    friend constexpr auto operator<=>(Instant, Instant) = default;
};

inline constexpr Duration kSecond{Duration::kPerUnit};
inline constexpr Duration kMinute{60 * kSecond.count};
inline constexpr Duration kHour{60 * kMinute.count};
inline constexpr int kMinutesPerDay = 24 * 60;

/// Counted from 0, which starts with Monday.
enum class HourOfWeek : std::uint8_t {};
inline constexpr std::size_t kHoursPerWeek = 7UL * 24;

/// A minute on a wall clock.
struct LocalTime {
    std::int64_t minutes_since_1970 = 0;

    /// 1970 began on a Thursday. The week is added so that a few hours before it count right.
    HourOfWeek hour_of_week() const {
        return static_cast<HourOfWeek>((minutes_since_1970 + (3L + 7) * kMinutesPerDay) / 60 %
                                       std::int64_t{kHoursPerWeek});
    }
};

/// A day of the calendar, as a number that rises with it. Without a year, it comes in every year.
constexpr std::uint32_t date_number(unsigned year, unsigned month, unsigned day) {
    return year << 9 | month << 5 | day;
}

/// Some hours on some days. A condition is a list of these, of which the last that applies counts.
struct TimeSpan {
    std::uint32_t first_date = date_number(0, 1, 1);
    std::uint32_t last_date = date_number(0, 12, 31);  ///< It is before the first if the span passes New Year.
    std::uint16_t from_minute = 0;
    std::uint16_t to_minute = kMinutesPerDay;  ///< Above a day's minutes if it runs into the next.
    std::uint8_t weekdays = 0x7f;              ///< A bit for each, from Monday.
    bool is_off = false;                       ///< The condition is false during it.
    bool clears_day = false;                   ///< Earlier spans do not count on its days.
    std::uint8_t unused = 0;

    auto operator<=>(const TimeSpan&) const = default;
};

bool holds(std::span<const TimeSpan> condition, LocalTime time);

}  // namespace chemin
