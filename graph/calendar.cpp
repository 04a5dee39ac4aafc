#include "graph/calendar.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace chemin {
namespace {

namespace chrono = std::chrono;

chrono::sys_days day_of(LocalTime time) {
    return floor<chrono::days>(chrono::sys_time<chrono::minutes>{chrono::minutes{time.minutes_since_1970}});
}

bool has_year(const TimeSpan& span) { return span.first_date >= date_number(1, 0, 0); }

std::uint32_t number_of(chrono::year_month_day date, bool with_year) {
    return date_number(with_year ? static_cast<unsigned>(int{date.year()}) : 0, unsigned{date.month()},
                       unsigned{date.day()});
}

/// A week belongs to the year of its Thursday.
int iso_week(chrono::sys_days day) {
    const chrono::sys_days thursday = day + chrono::days{4 - static_cast<int>(chrono::weekday{day}.iso_encoding())};
    const chrono::sys_days new_year{chrono::year_month_day{thursday}.year() / 1 / 1};
    return static_cast<int>((thursday - new_year).count()) / 7 + 1;
}

/// By Gauss's rule for the Gregorian calendar.
chrono::sys_days easter_in(chrono::year year) {
    const int century = int{year} / 100;
    const int cycle = int{year} % 19;
    int full_moon = (19 * cycle + 15 + century - century / 4 - (13 + 8 * century) / 25) % 30;
    if (full_moon == 29 || (full_moon == 28 && cycle > 10)) --full_moon;
    const chrono::sys_days earliest = chrono::sys_days{year / chrono::March / 22} + chrono::days{full_moon};
    return earliest + (chrono::Sunday - chrono::weekday{earliest});
}

/// On the wall clock, from the sun's declination and the equation of time (the Astronomical Almanac's formulas of low
/// precision). A day on which the sun stays up lasts 24 hours, and one on which it stays down has no length.
std::int64_t minute_of(SpanDetail::Event event, chrono::sys_days day, const Locality& locality) {
    using enum SpanDetail::Event;
    constexpr double kDegree = std::numbers::pi / 180;
    const double lon = locality.place.lon();
    const double lat = locality.place.lat() * kDegree;
    const double days = static_cast<double>((day - chrono::sys_days{chrono::year{2000} / 1 / 1}).count()) - lon / 360;
    const double anomaly = (357.529 + 0.98560028 * days) * kDegree;
    const double centre = 1.915 * std::sin(anomaly) + 0.020 * std::sin(2 * anomaly);
    const double longitude = (280.459 + 0.98564736 * days + centre) * kDegree;
    const double declination = std::asin(std::sin(23.439 * kDegree) * std::sin(longitude));
    const double altitude = (event == dawn || event == dusk ? -6 : -0.833) * kDegree;
    const double cosine =
        (std::sin(altitude) - std::sin(lat) * std::sin(declination)) / (std::cos(lat) * std::cos(declination));
    const double half_day = 4 * std::acos(std::clamp(cosine, -1.0, 1.0)) / kDegree;
    const double shift = static_cast<double>(locality.ahead_of_utc.count()) - 4 * lon;
    const double noon = 720 + std::remainder(shift, kMinutesPerDay) + 4 * (centre - 2.466 * std::sin(2 * longitude));
    return std::llround(event == dawn || event == sunrise ? noon - half_day : noon + half_day);
}

bool is_on_date(const TimeSpan& span, const SpanDetail& detail, chrono::sys_days day) {
    const chrono::year_month_day date{day};
    const int year{date.year()};
    if (year < detail.first_year || year > detail.last_year || (year - detail.first_year) % detail.year_step != 0 ||
        (detail.weeks >> iso_week(day) & 1) == 0)
        return false;
    const std::uint32_t number = number_of(date, has_year(span));
    const bool has_begun = number >= span.first_date;
    const bool goes_on = number <= span.last_date;
    return span.first_date <= span.last_date ? has_begun && goes_on : has_begun || goes_on;
}

bool is_on_day(const TimeSpan& span, const SpanDetail& detail, chrono::sys_days day, const Locality& locality) {
    const chrono::sys_days named = day - chrono::days{detail.days_after};
    if ((span.weekdays >> (chrono::weekday{named}.iso_encoding() - 1) & 1) == 0) return false;
    const chrono::year_month_day date{named};
    const unsigned days_before = unsigned{date.day()} - 1;
    const unsigned days_left = unsigned{(date.year() / date.month() / chrono::last).day()} - unsigned{date.day()};
    if ((detail.places_in_month & (1U << days_before / 7 | 32U << days_left / 7)) == 0) return false;
    if (detail.day == SpanDetail::Day::easter && named != easter_in(date.year())) return false;
    if (detail.day == SpanDetail::Day::holiday &&
        !std::ranges::binary_search(locality.holidays, named.time_since_epoch().count()))
        return false;
    return is_on_date(span, detail, day);
}

std::pair<std::int64_t, std::int64_t> minutes_of(const TimeSpan& span, const SpanDetail& detail, chrono::sys_days day,
                                                 const Locality& locality) {
    const auto minute = [&](SpanDetail::Moment moment, std::int64_t own, int days_later) {
        if (moment.event == SpanDetail::Event::midnight) return own + days_later * std::int64_t{kMinutesPerDay};
        return minute_of(moment.event, day + chrono::days{days_later}, locality) + moment.minutes_after +
               days_later * std::int64_t{kMinutesPerDay};
    };
    const std::int64_t from = minute(detail.from, span.from_minute, 0);
    const std::int64_t to = minute(detail.to, span.to_minute, 0);
    // The order of two events tells whether night is meant, even where they coincide.
    const bool is_between_events = std::min(detail.from.event, detail.to.event) != SpanDetail::Event::midnight;
    const bool ends_next_day = is_between_events ? detail.to < detail.from : to < from;
    return {from, ends_next_day ? minute(detail.to, span.to_minute, 1) : to};
}

const SpanDetail& detail_of(Condition condition, std::size_t span) {
    static constexpr SpanDetail kNone;
    return condition.details.empty() ? kNone : condition.details[span];
}

/// By the spans that start on `day`. The minute may lie in the next.
bool holds_from(Condition clause, chrono::sys_days day, std::int64_t minute, const Locality& locality) {
    bool is_true = false;
    for (std::size_t i = 0; i < clause.spans.size(); ++i) {
        const TimeSpan& span = clause.spans[i];
        const auto [from, to] = minutes_of(span, detail_of(clause, i), day, locality);
        const bool is_during = minute >= from && minute < to;
        if ((is_during || span.clears_day) && is_on_day(span, detail_of(clause, i), day, locality))
            is_true = is_during && !span.is_off;
    }
    return is_true;
}

/// Whether `test(clause, is_negated)` holds for each clause.
bool all_clauses(Condition condition, auto test) {
    if (condition.details.empty()) return test(condition, false);
    for (std::size_t first = 0, last = 1; first < condition.spans.size(); first = last++) {
        while (last < condition.spans.size() && condition.details[last].clause == SpanDetail::Clause::goes_on) ++last;
        if (!test(
                Condition{condition.spans.subspan(first, last - first), condition.details.subspan(first, last - first)},
                condition.details[first].clause == SpanDetail::Clause::starts_negated))
            return false;
    }
    return true;
}

}  // namespace

bool holds(Condition condition, LocalTime time, const Locality& locality) {
    const chrono::sys_days day = day_of(time);
    const std::int64_t minute = time.minutes_since_1970 - chrono::minutes{day.time_since_epoch()}.count();
    return all_clauses(condition, [&](Condition clause, bool is_negated) {
        return is_negated != (holds_from(clause, day, minute, locality) ||
                              holds_from(clause, day - chrono::days{1}, minute + kMinutesPerDay, locality));
    });
}

bool has_ended(Condition condition, LocalTime today) {
    const chrono::year_month_day yesterday{day_of(today) - chrono::days{1}};
    return !all_clauses(condition, [&](Condition clause, bool is_negated) {
        for (std::size_t i = 0; i < clause.spans.size(); ++i) {
            const TimeSpan& span = clause.spans[i];
            const std::uint32_t last =
                has_year(span) ? span.last_date : date_number(detail_of(clause, i).last_year, 12, 31);
            if (!span.is_off && last >= number_of(yesterday, true)) return true;
        }
        return is_negated;
    });
}

}  // namespace chemin
