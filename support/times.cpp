#include "support/times.hpp"

#include <cmath>
#include <ctime>

#include <fmt/format.h>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace chemin {
namespace {

/// As `20260304080000`. So many milliseconds would end after the year 2286.
bool is_compact_time(std::string_view cell) {
    return cell.size() == 14 && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

std::optional<double> parse_clock(std::string_view text, unsigned most_minutes) {
    const auto [hours, rest] = cut(text, ':');
    const auto [minutes, seconds] = cut(rest, ':');
    const auto part = [](std::string_view digits) { return parse_number<unsigned>(trim(digits)); };
    const std::array parts{part(hours), part(minutes), seconds.empty() ? 0 : part(seconds)};
    if (!parts[0] || !parts[1] || !parts[2] || *parts[1] > most_minutes || *parts[2] > 60) return std::nullopt;
    return *parts[0] * 3600.0 + *parts[1] * 60.0 + *parts[2];
}

std::optional<double> parse_time_of_day(std::string_view cell) {
    constexpr double kNoon = 12 * 3600;
    std::string text = lower_case(trim(cell));
    if (const std::optional<double> number = parse_decimal_cell(text))
        return *number == 0 || *number > 24 ? number : std::nullopt;
    std::erase(text, '.');
    std::ranges::replace(text, 'h', ':');
    const bool is_afternoon = text.ends_with("pm");
    const bool is_of_twelve = is_afternoon || text.ends_with("am");
    if (is_of_twelve) text = trim(text.substr(0, text.size() - 2));
    if (is_of_twelve && text.find(':') == std::string::npos) text += ':';
    const std::optional<double> seconds = parse_clock(text.ends_with(':') ? text + '0' : text);
    if (!seconds || !is_of_twelve) return seconds;
    if (*seconds >= kNoon + 3600) return std::nullopt;
    return std::fmod(*seconds, kNoon) + (is_afternoon ? kNoon : 0);
}

std::optional<double> parse_span(std::string_view cell, double unit) {
    const std::string text = lower_case(cell);
    if (std::ranges::count(text, ':') == 2 || text.starts_with("0:") || text.starts_with("00:"))
        return parse_clock(text);
    const std::size_t letters = std::min(text.find_first_of("ms"), text.size());
    const std::string_view word = std::string_view{text}.substr(letters);
    if (!is_one_of(word, {"", "s", "sec", "seconds", "m", "min", "mins", "minutes"})) return std::nullopt;
    const std::optional<double> number = parse_decimal_cell(text.substr(0, letters));
    return number ? std::optional{*number * (word.empty() ? unit : word.front() == 'm' ? 60 : 1)} : std::nullopt;
}

std::optional<WrittenTime> parse_time_cell(std::string_view cell) {
    if (is_compact_time(cell)) {
        return parse_time(fmt::format("{}-{}-{}T{}:{}:{}", cell.substr(0, 4), cell.substr(4, 2), cell.substr(6, 2),
                                      cell.substr(8, 2), cell.substr(10, 2), cell.substr(12)));
    }
    std::string text{trim(cell)};
    // With slashes, the day and the month could be either way round, unless the year comes first.
    for (const char* format : {"%Y/%m/%d", "%d.%m.%Y", "%d %b %Y"}) {
        std::tm date{};
        const char* rest = strptime(text.c_str(), format, &date);
        if (rest != nullptr && date.tm_year >= 0)
            return parse_time(
                fmt::format("{}-{:02}-{:02}{}", date.tm_year + 1900, date.tm_mon + 1, date.tm_mday, rest));
    }
    return parse_time(text);
}

std::optional<WrittenTime> parse_bound(std::string_view cell, bool is_end) {
    if (const std::optional<WrittenTime> time = parse_time_cell(cell)) return time;
    std::optional<WrittenTime> day = parse_time_cell(std::string{trim(cell)} + "T00:00");
    if (day && is_end) day->since_1970 += std::chrono::days{1};
    return day;
}

std::optional<double> parse_timestamp(std::string_view text) {
    constexpr double kSecondsToYear5000 = 1e11;
    if (std::optional<double> number = parse_decimal_cell(text); number && !is_compact_time(text)) {
        while (*number >= kSecondsToYear5000) *number /= 1000;
        return *number < 0 ? std::nullopt : number;
    }
    const std::optional<WrittenTime> time = parse_time_cell(text);
    return time ? std::optional{std::max(std::chrono::duration<double>{time->since_1970}.count(), 0.0)} : std::nullopt;
}

}  // namespace chemin
