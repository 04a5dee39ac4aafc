#pragma once

#include <algorithm>
#include <chrono>
#include <span>

#include "graph/geo.hpp"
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
inline constexpr Duration kDay{24 * kHour.count};
inline constexpr int kMinutesPerDay = 24 * 60;

/// Some time, from its start up to, but not including, its end. By default, all time.
struct Interval {
    static constexpr Instant kAlways{-(std::int64_t{1} << 60)};
    static constexpr Instant kNever{std::int64_t{1} << 60};

    Instant from = kAlways;
    Instant until = kNever;

    bool contains(Instant time) const { return from <= time && time < until; }
    bool covers(Interval other) const { return from <= other.from && other.until <= until; }
    bool overlaps(Interval other) const { return from < other.until && other.from < until; }
    auto operator<=>(const Interval&) const = default;
};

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

/// What the rarer spans say beyond a `TimeSpan`.
struct SpanDetail {
    enum class Day : std::uint8_t { any, holiday, easter };
    enum class Event : std::uint8_t { midnight, dawn, sunrise, sunset, dusk };
    /// A condition is a list of clauses, which must all hold. A negated one holds outside its spans.
    enum class Clause : std::uint8_t { goes_on, starts, starts_negated };

    struct Moment {
        Event event = Event::midnight;  ///< Any other takes the place of the span's own minute.
        std::uint8_t unused = 0;
        std::int16_t minutes_after = 0;

        auto operator<=>(const Moment&) const = default;
    };

    std::uint64_t weeks = ~std::uint64_t{0};  ///< A bit for each week of ISO 8601.
    std::uint16_t first_year = 0;
    std::uint16_t last_year = 9999;
    std::uint16_t year_step = 1;
    /// A bit for each of the first five such weekdays of a month, and five more counting back from the last.
    std::uint16_t places_in_month = 0x3ff;
    Moment from{};
    Moment to{};
    std::int16_t days_after = 0;  ///< The span lies this long after its weekday or its special day.
    Day day = Day::any;
    Clause clause = Clause::goes_on;
    std::uint32_t unused = 0;

    bool follows_sun() const { return std::max(from.event, to.event) != Event::midnight; }
    auto operator<=>(const SpanDetail&) const = default;
};

/// A set of times.
struct Condition {
    std::span<const TimeSpan> spans;
    std::span<const SpanDetail> details{};  ///< One for each span, or none.
};

/// What a condition needs to know of a place.
struct Locality {
    Coordinate place{};
    std::chrono::minutes ahead_of_utc{};
    std::span<const std::int32_t> holidays{};  ///< In days since 1970, sorted.
};

bool holds(Condition condition, LocalTime time, const Locality& locality = {});
/// Whether its dates or years let it hold on no day from `today` on.
bool has_ended(Condition condition, LocalTime today);

}  // namespace chemin
