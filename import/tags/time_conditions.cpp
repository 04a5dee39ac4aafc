#include "import/tags/time_conditions.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "support/text.hpp"

namespace chemin {
namespace {

constexpr std::size_t kMostSpans = 1000;

// clang-format off
constexpr std::array<std::string_view, 12> kMonths{"january", "february", "march", "april", "may", "june", "july",
                                                   "august", "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> kWeekdays{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
// clang-format on

/// A recursive descent. A function that takes something leaves the text as it was if that is not next.
class ConditionParser {
public:
    explicit ConditionParser(std::string_view lower_case_text) : rest_{lower_case_text} {}

    std::optional<TimeCondition> parse() {
        for (bool is_additional = false; read_rule(is_additional);) {
            is_additional = take(",");
            const bool goes_on = is_additional || take(";");
            if (trim(rest_).empty()) return spans_;
            if (!goes_on) break;
        }
        return std::nullopt;
    }

private:
    using Range = std::pair<std::uint32_t, std::uint32_t>;

    /// Puts the text back unless `read` gives something.
    auto attempt(auto read) {
        const std::string_view before = rest_;
        auto result = read();
        if (!result) rest_ = before;
        return result;
    }

    bool take(std::string_view word) {
        rest_ = trim(rest_);
        const bool is_next = rest_.starts_with(word);
        rest_.remove_prefix(is_next ? word.size() : 0);
        return is_next;
    }
    bool take_dash() { return take("-") || take("\u2013"); }

    std::string_view take_while(int (*belongs)(int)) {
        rest_ = trim(rest_);
        const std::string_view run{rest_.begin(),
                                   std::ranges::find_if_not(rest_, [&](unsigned char c) { return belongs(c) != 0; })};
        rest_.remove_prefix(run.size());
        return run;
    }

    std::optional<unsigned> take_number(unsigned least, unsigned most) {
        return attempt([&] {
            const std::optional<unsigned> number = parse_number<unsigned>(take_while(isdigit));
            return number >= least && number <= most ? number : std::nullopt;
        });
    }

    /// The index of the name that the next word starts, with at least `shortest` letters.
    std::optional<unsigned> take_name(std::span<const std::string_view> names, std::size_t shortest) {
        return attempt([&]() -> std::optional<unsigned> {
            const std::string_view word = take_while(isalpha);
            const auto found =
                std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
            if (word.size() < shortest || found == names.end()) return std::nullopt;
            return static_cast<unsigned>(found - names.begin());
        });
    }

    /// Not the hour of `Nov 07:00-09:00`.
    std::optional<unsigned> take_day() {
        return attempt([&] {
            const std::optional<unsigned> day = take_number(1, 31);
            const bool is_hour =
                rest_.size() > 2 && rest_[0] == ':' && isdigit(static_cast<unsigned char>(rest_[1])) != 0;
            return is_hour ? std::nullopt : day;
        });
    }

    std::optional<Range> take_dates() {
        return attempt([&]() -> std::optional<Range> {
            const unsigned year = take_number(1900, 2200).value_or(0);
            const std::optional<unsigned> month = take_name(kMonths, 3);
            if (!month) return std::nullopt;
            const std::optional<unsigned> day = take_day();
            const std::uint32_t first = date_number(year, *month + 1, day.value_or(1));
            if (!take_dash()) return Range{first, date_number(year, *month + 1, day.value_or(31))};

            const std::optional<unsigned> last_year = take_number(1900, 2200);
            const std::optional<unsigned> last_month = take_name(kMonths, 3);
            const std::optional<unsigned> last_day = take_day();
            if ((!last_month && !(day && last_day)) || (last_year && year == 0)) return std::nullopt;
            const std::uint32_t last =
                date_number(last_year.value_or(year), last_month.value_or(*month) + 1, last_day.value_or(31));
            if (last >= first) return Range{first, last};
            if (last_year || !last_month) return std::nullopt;
            return Range{first, year > 0 ? last + date_number(1, 0, 0) : last};
        });
    }

    /// As `TimeSpan::weekdays`.
    std::optional<unsigned> take_weekdays() {
        return attempt([&]() -> std::optional<unsigned> {
            const std::optional<unsigned> first = take_name(kWeekdays, 2);
            const std::optional<unsigned> last = first && take_dash() ? take_name(kWeekdays, 2) : first;
            if (!last) return std::nullopt;
            unsigned days = 1U << *last;
            for (unsigned day = *first; day != *last; day = (day + 1) % 7) days |= 1U << day;
            return days;
        });
    }

    std::optional<unsigned> take_minute() {
        const std::optional<unsigned> hour = take_number(0, 48);
        const std::optional<unsigned> minute = hour && (take(":") || take(".")) ? take_number(0, 59) : 0;
        if (!hour || !minute || (take(":") && !take_number(0, 59))) return std::nullopt;
        return *hour * 60 + *minute;
    }

    std::optional<Range> take_hours() {
        return attempt([&]() -> std::optional<Range> {
            constexpr unsigned kDay = kMinutesPerDay;
            const std::optional<unsigned> from = take_minute();
            const std::optional<unsigned> to = from && take_dash() ? take_minute() : std::nullopt;
            if (!to || *from > kDay || *to > 2 * kDay) return std::nullopt;
            // Mappers write the end of the day as 23:59 too.
            return Range{*from, *to <= *from ? *to + kDay : *to == kDay - 1 ? kDay : *to};
        });
    }

    /// Items with commas between them. A comma before anything else starts another rule.
    template <class T>
    std::vector<T> take_list(std::optional<T> (ConditionParser::*take_item)()) {
        std::vector<T> items;
        const auto take_next = [&] { return items.empty() || take(",") ? (this->*take_item)() : std::nullopt; };
        while (const std::optional<T> item = attempt(take_next)) items.push_back(*item);
        return items;
    }

    bool read_rule(bool is_additional) {
        const bool is_always = take("24/7");
        std::vector<Range> dates = take_list(&ConditionParser::take_dates);
        if (!dates.empty()) take(":");
        unsigned weekdays = 0;
        for (const unsigned days : take_list(&ConditionParser::take_weekdays)) weekdays |= days;
        if (weekdays != 0) take(":");
        std::vector<Range> hours = take_list(&ConditionParser::take_hours);
        const bool is_off = take("off");
        const bool names_days = !dates.empty() || weekdays != 0;
        if ((!names_days && hours.empty() && !is_always) ||
            spans_.size() + (dates.size() + 1) * (hours.size() + 1) > kMostSpans)
            return false;

        // A later rule takes the place of earlier ones on its days. Where it names the very same days, its mapper
        // meant to add to them.
        const bool repeats_days = std::exchange(last_days_, {dates, weekdays}) == std::pair{dates, weekdays};
        const bool clears_days = is_off ? hours.empty() : !is_additional && names_days && !repeats_days;
        const TimeSpan whole;
        if (dates.empty()) dates.emplace_back(whole.first_date, whole.last_date);
        if (hours.empty()) hours.emplace_back(whole.from_minute, whole.to_minute);
        for (const auto& [from, to] : hours) {
            for (const auto& [first, last] : dates) {
                spans_.push_back({first, last, static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to),
                                  weekdays == 0 ? whole.weekdays : static_cast<std::uint8_t>(weekdays), is_off,
                                  clears_days && &from == &hours.front().first});
            }
        }
        return true;
    }

    std::string_view rest_;
    TimeCondition spans_;
    std::pair<std::vector<Range>, unsigned> last_days_;
};

}  // namespace

std::optional<TimeCondition> parse_time_condition(std::string_view text) {
    text = trim(text);
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    const std::string lower = lower_case(text);
    return ConditionParser{lower}.parse();
}

}  // namespace chemin
