#include "import/tags/time_selectors.hpp"

#include <algorithm>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

// clang-format off
constexpr std::array<std::string_view, 12> kMonths{"january", "february", "march", "april", "may", "june", "july",
                                                   "august", "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
// clang-format on
constexpr std::array<std::string_view, 4> kSunEvents{"dawn", "sunrise", "sunset", "dusk"};
constexpr unsigned kEarliestYear = 1900;
constexpr unsigned kLatestYear = SpanDetail{}.last_year;

/// The bits from `first` to `last`, going round from `count - 1` to 0.
std::uint64_t bits_round(unsigned first, unsigned last, unsigned count, unsigned step = 1) {
    std::uint64_t bits = 0;
    for (unsigned i = 0; i <= (last + count - first) % count; i += step)
        bits |= std::uint64_t{1} << (first + i) % count;
    return bits;
}

}  // namespace

std::vector<Selection> combinations(const std::vector<Selection>& first, const std::vector<Selection>& second) {
    std::vector<Selection> all;
    for (const Selection& one : first) {
        for (const Selection& other : second) {
            Selection& both = all.emplace_back(one);
            both.is_in_doubt |= other.is_in_doubt;
            const auto adopt = [&]<class Part>(Part Selection::*part, auto... members) {
                ((both.*part.*members =
                      other.*part.*members != Part{}.*members ? other.*part.*members : both.*part.*members),
                 ...);
            };
            adopt(&Selection::span, &TimeSpan::first_date, &TimeSpan::last_date, &TimeSpan::from_minute,
                  &TimeSpan::to_minute, &TimeSpan::weekdays);
            adopt(&Selection::detail, &SpanDetail::weeks, &SpanDetail::first_year, &SpanDetail::last_year,
                  &SpanDetail::year_step, &SpanDetail::places_in_month, &SpanDetail::from, &SpanDetail::to,
                  &SpanDetail::days_after, &SpanDetail::day);
        }
    }
    return all;
}

/// Puts the text back unless `read` gives something.
auto SelectorReader::attempt(auto read) {
    const std::string_view before = rest_;
    auto result = read();
    if (!result) rest_ = before;
    return result;
}

/// Items with commas between them. A comma before anything else starts another rule.
std::vector<Selection> SelectorReader::take_list(auto take_item) {
    std::vector<Selection> items;
    const auto take_next = [&]() -> std::optional<Selection> {
        return items.empty() || take(",") ? take_item() : std::nullopt;
    };
    while (const std::optional<Selection> item = attempt(take_next)) items.push_back(*item);
    return items;
}

bool SelectorReader::is_done() const { return trim(rest_).empty(); }

bool SelectorReader::take(std::string_view word) {
    rest_ = trim(rest_);
    const bool is_next = rest_.starts_with(word);
    rest_.remove_prefix(is_next ? word.size() : 0);
    return is_next;
}

bool SelectorReader::take_comment() {
    return attempt([&] {
        const std::size_t end = take("\"") ? rest_.find('"') : std::string_view::npos;
        if (end != std::string_view::npos) rest_.remove_prefix(end + 1);
        return end != std::string_view::npos;
    });
}

bool SelectorReader::take_dash() { return take("-") || take("\u2013"); }

std::string_view SelectorReader::take_while(int (*belongs)(int)) {
    rest_ = trim(rest_);
    const std::string_view run{rest_.begin(),
                               std::ranges::find_if_not(rest_, [&](unsigned char c) { return belongs(c) != 0; })};
    rest_.remove_prefix(run.size());
    return run;
}

std::optional<unsigned> SelectorReader::take_number(unsigned least, unsigned most) {
    return attempt([&] {
        const std::optional<unsigned> number = parse_number<unsigned>(take_while(isdigit));
        return number >= least && number <= most ? number : std::nullopt;
    });
}

/// The index of the name that the next word starts, with at least `shortest` letters.
std::optional<unsigned> SelectorReader::take_name(std::span<const std::string_view> names, std::size_t shortest) {
    return attempt([&]() -> std::optional<unsigned> {
        const std::string_view word = take_while(isalpha);
        const auto found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
        if (word.size() < shortest || found == names.end()) return std::nullopt;
        return static_cast<unsigned>(found - names.begin());
    });
}

std::int16_t SelectorReader::take_days_after() {
    const std::optional<int> days = attempt([&]() -> std::optional<int> {
        const int sign = take("+") ? 1 : take_dash() ? -1 : 0;
        const std::optional<unsigned> count = take_number(1, 366);
        if (sign == 0 || !count || !(take("days") || take("day"))) return std::nullopt;
        return sign * static_cast<int>(*count);
    });
    return static_cast<std::int16_t>(days.value_or(0));
}

/// `2026 Mar 01`, `2026-03-01`, or the end of one.
std::optional<SelectorReader::Date> SelectorReader::take_date() {
    return attempt([&]() -> std::optional<Date> {
        Date date{take_number(kEarliestYear, kLatestYear).value_or(0)};
        if (date.year > 0 && rest_.starts_with('-')) {
            date.month = take("-") ? take_number(1, 12).value_or(0) : 0;
            date.day = date.month > 0 && take("-") ? take_number(1, 31).value_or(0) : 0;
            return date.day > 0 ? std::optional{date} : std::nullopt;
        }
        if (const std::optional<unsigned> month = take_name(kMonths, 3)) date.month = *month + 1;
        // Not the hour of `Nov 07:00-09:00`.
        date.day = attempt([&] {
                       const std::optional<unsigned> day = take_number(1, 31);
                       const bool is_hour =
                           rest_.size() > 2 && rest_[0] == ':' && isdigit(static_cast<unsigned char>(rest_[1])) != 0;
                       return is_hour ? std::nullopt : day;
                   }).value_or(0);
        return date.month > 0 || (date.day > 0 && date.year == 0) ? std::optional{date} : std::nullopt;
    });
}

/// What a date leaves out is as in the date `before` it.
std::optional<Selection> SelectorReader::take_date_range(Date& before) {
    if (take("easter")) return Selection{.detail{.days_after = take_days_after(), .day = SpanDetail::Day::easter}};
    const auto complete = [&](std::optional<Date> date) {
        if (!date || (date->month == 0 && before.day == 0)) return false;
        before = {date->year > 0 ? date->year : before.year, date->month > 0 ? date->month : before.month, date->day};
        return true;
    };
    if (!complete(take_date())) return std::nullopt;
    const Date first = before;
    const std::uint32_t start = date_number(first.year, first.month, std::max(first.day, 1U));
    if (take("+")) return Selection{{start, date_number(first.year > 0 ? kLatestYear : 0, 12, 31)}};
    const bool is_range = take_dash();
    const std::optional<Date> last = is_range ? take_date() : first;
    if (!complete(last) || (last->year > 0 && first.year == 0)) return std::nullopt;
    const auto end = [&] { return date_number(before.year, before.month, before.day > 0 ? before.day : 31); };
    if (end() < start && (last->year > 0 || last->month == 0)) return std::nullopt;
    if (end() < start && before.year > 0) ++before.year;
    return Selection{{start, end()}};
}

std::optional<Selection> SelectorReader::take_year_range() {
    const std::optional<unsigned> first = take_number(kEarliestYear, kLatestYear);
    const std::optional<unsigned> last = take("+")     ? kLatestYear
                                         : take_dash() ? take_number(kEarliestYear, kLatestYear)
                                                       : first;
    const std::optional<unsigned> step = take("/") ? take_number(1, 100) : 1;
    if (!first || last < first || !step) return std::nullopt;
    return Selection{.detail{.first_year = static_cast<std::uint16_t>(*first),
                             .last_year = static_cast<std::uint16_t>(*last),
                             .year_step = static_cast<std::uint16_t>(*step)}};
}

std::pair<std::vector<Selection>, std::vector<Selection>> SelectorReader::take_years_and_dates() {
    Date before;
    const auto take_dates = [&] {
        return take_list([&] {
            Date tried = before;
            std::optional<Selection> range = take_date_range(tried);
            if (range) before = tried;
            return range;
        });
    };
    if (std::vector<Selection> dates = take_dates(); !dates.empty()) return {{}, dates};
    std::vector<Selection> years = take_list([&] { return take_year_range(); });
    return {years, take_dates()};
}

std::vector<Selection> SelectorReader::take_weeks() {
    constexpr unsigned kMostWeeks = 53;
    const std::string_view before = rest_;
    if (!take("week")) return {};
    std::vector<Selection> weeks = take_list([&]() -> std::optional<Selection> {
        const std::optional<unsigned> first = take_number(1, kMostWeeks);
        const std::optional<unsigned> last = take_dash() ? take_number(1, kMostWeeks) : first;
        const std::optional<unsigned> step = take("/") ? take_number(1, kMostWeeks) : 1;
        if (!first || !last || !step) return std::nullopt;
        return Selection{.detail{.weeks = bits_round(*first - 1, *last - 1, kMostWeeks, *step) << 1}};
    });
    if (weeks.empty()) rest_ = before;
    return weeks;
}

std::optional<Selection> SelectorReader::take_holiday() {
    constexpr std::array<std::string_view, 2> kKinds{"ph", "sh"};
    const std::optional<unsigned> kind = take_name(kKinds, 2);
    if (!kind) return std::nullopt;
    if (*kind == 1) return Selection{.is_in_doubt = true};
    return Selection{.detail{.days_after = take_days_after(), .day = SpanDetail::Day::holiday}};
}

std::optional<Selection> SelectorReader::take_weekdays() {
    constexpr unsigned kMostInMonth = 5;
    const std::optional<unsigned> first = take_name(kWeekdays, 2);
    const std::optional<unsigned> last = first && take_dash() ? take_name(kWeekdays, 2) : first;
    if (!last) return std::nullopt;
    Selection days{{.weekdays = static_cast<std::uint8_t>(bits_round(*first, *last, kWeekdays.size()))}};
    if (!take("[")) return days;
    std::uint64_t places = 0;
    do {
        const unsigned shift = take_dash() ? kMostInMonth : 0;
        const std::optional<unsigned> from = take_number(1, kMostInMonth);
        const std::optional<unsigned> to = take_dash() ? take_number(1, kMostInMonth) : from;
        if (!from || to < from) return std::nullopt;
        places |= bits_round(*from - 1, *to - 1, kMostInMonth) << shift;
    } while (take(","));
    if (!take("]")) return std::nullopt;
    days.detail = {.places_in_month = static_cast<std::uint16_t>(places), .days_after = take_days_after()};
    return days;
}

std::vector<Selection> SelectorReader::take_days() {
    bool has_weekdays = false;
    const std::vector<Selection> days = take_list([&] {
        const std::optional<Selection> weekdays = attempt([&] { return take_weekdays(); });
        has_weekdays |= weekdays.has_value();
        return weekdays ? weekdays : take_holiday();
    });
    // `PH Su` is a holiday that falls on a Sunday.
    const std::vector<Selection> weekdays =
        has_weekdays ? std::vector<Selection>{} : take_list([&] { return take_weekdays(); });
    std::vector<Selection> joined;
    for (const Selection& day : weekdays.empty() ? days : combinations(days, weekdays)) {
        if (joined.empty() || joined.back().detail != day.detail || joined.back().is_in_doubt != day.is_in_doubt) {
            joined.push_back(day);
        } else {
            joined.back().span.weekdays |= day.span.weekdays;
        }
    }
    return joined;
}

std::optional<unsigned> SelectorReader::take_minute() {
    const std::optional<unsigned> hour = take_number(0, 48);
    const std::optional<unsigned> minute = hour && (take(":") || take(".")) ? take_number(0, 59) : 0;
    if (!hour || !minute || (take(":") && !take_number(0, 59))) return std::nullopt;
    return *hour * 60 + *minute;
}

bool SelectorReader::take_moment(std::uint16_t& minute, SpanDetail::Moment& moment) {
    const bool has_offset = take("(");
    const std::optional<unsigned> event = take_name(kSunEvents, 4);
    if (event) moment.event = static_cast<SpanDetail::Event>(*event + 1);
    if (!has_offset && event) return true;
    const int sign = !has_offset || take("+") ? 1 : take_dash() ? -1 : 0;
    const std::optional<unsigned> minutes = take_minute();
    if (!minutes || (has_offset && (!event || sign == 0 || !take(")")))) return false;
    has_offset ? void(moment.minutes_after = static_cast<std::int16_t>(sign * static_cast<int>(*minutes)))
               : void(minute = static_cast<std::uint16_t>(*minutes));
    return true;
}

std::vector<Selection> SelectorReader::take_hours() {
    return take_list([&]() -> std::optional<Selection> {
        Selection hours;
        auto& [span, detail, is_in_doubt] = hours;
        if (!take_moment(span.from_minute, detail.from) || span.from_minute > kMinutesPerDay) return std::nullopt;
        if (is_in_doubt = take("+"); is_in_doubt) return hours;
        if (!take_dash() || !take_moment(span.to_minute, detail.to) || span.to_minute > 2 * kMinutesPerDay)
            return std::nullopt;
        take("+");
        // Mappers write the end of the day as 23:59 too.
        if (span.to_minute == kMinutesPerDay - 1) span.to_minute = kMinutesPerDay;
        if (span.to_minute <= span.from_minute && !detail.follows_sun()) span.to_minute += kMinutesPerDay;
        return hours;
    });
}

}  // namespace chemin
