#include "support/time_zone.hpp"

#include <date/tz.h>
#include <fmt/core.h>

#include <sstream>

#include "support/text.hpp"

namespace chemin {

std::optional<WrittenTime> parse_time(std::string_view text) {
    using std::chrono::milliseconds;
    constexpr std::size_t kDateLength = 10;
    std::string plain{trim(text)};
    if (lower_case(plain) == "now")
        return {{floor<std::chrono::seconds>(std::chrono::system_clock::now()).time_since_epoch(), false}};
    if (plain.size() <= kDateLength || plain.size() > 40) return std::nullopt;
    if (plain[kDateLength] == ' ' || plain[kDateLength] == 't') plain[kDateLength] = 'T';
    if (plain.back() == 'Z' || plain.back() == 'z') plain.replace(plain.size() - 1, 1, "+00:00");
    // A form's encoding turns a plus sign into a space.
    std::ranges::replace(plain, ' ', '+');
    // Beyond thousandths, decimals say nothing.
    if (const std::size_t point = plain.find('.'); point != std::string::npos) {
        const std::size_t end = std::min(plain.find_first_not_of("0123456789", point + 1), plain.size());
        if (end > point + 4) plain.erase(point + 4, end - point - 4);
    }

    // The library rounds an uninitialized number if it looks for seconds and finds none. So they are only sought after
    // a colon, not by %T, and a digit must follow every colon.
    for (std::size_t colon = plain.find(':'); colon != std::string::npos; colon = plain.find(':', colon + 1)) {
        if (plain[colon + 1] < '0' || plain[colon + 1] > '9') return std::nullopt;
    }
    for (const char* format : {"%FT%R", "%FT%R:%S", "%FT%R%Ez", "%FT%R:%S%Ez", "%FT%R%z", "%FT%R:%S%z"}) {
        std::istringstream stream{plain};
        date::local_time<milliseconds> time{};
        std::chrono::minutes offset{};
        date::from_stream(stream, format, time, static_cast<std::string*>(nullptr), &offset);
        if (stream.fail() || stream.peek() != std::char_traits<char>::eof()) continue;
        const bool is_local = !std::string_view{format}.ends_with('z');
        const bool has_sign = plain.find_first_of("+-", kDateLength) != std::string::npos;
        const date::year year = date::year_month_day{floor<date::days>(time)}.year();
        if (is_local == has_sign || year < date::year{1970} || year > date::year{2037} ||
            abs(offset) > std::chrono::hours{18})
            break;
        return {{time.time_since_epoch() - offset, is_local}};
    }
    return std::nullopt;
}

std::optional<TimeZone> TimeZone::named(std::string_view name) {
    const std::vector<date::time_zone>& zones = date::get_tzdb().zones;
    auto found = std::ranges::lower_bound(zones, name, {},
                                          [](const date::time_zone& zone) { return std::string_view{zone.name()}; });
    if (found == zones.end() || found->name() != name)
        found = std::ranges::find(zones, lower_case(trim(name)),
                                  [](const date::time_zone& zone) { return lower_case(zone.name()); });
    return found == zones.end() ? std::nullopt : std::optional{TimeZone{*found}};
}

std::string TimeZone::name() const { return zone_->name(); }

TimeZone::Era TimeZone::era_at(std::chrono::sys_seconds time) const {
    const date::sys_info info = zone_->get_info(time);
    return {info.end, info.offset};
}

std::chrono::sys_time<std::chrono::milliseconds> TimeZone::resolve(WrittenTime time) const {
    const date::local_time<std::chrono::milliseconds> local{time.since_1970};
    return std::chrono::sys_time<std::chrono::milliseconds>{
        time.since_1970 - (time.is_local ? zone_->get_info(local).first.offset : std::chrono::seconds{0})};
}

std::string TimeZone::spell(std::chrono::sys_seconds time) const {
    const std::chrono::seconds offset = era_at(time).offset;
    const auto day = floor<date::days>(time + offset);
    const date::year_month_day date{day};
    const date::hh_mm_ss clock{time + offset - day};
    const date::hh_mm_ss ahead{offset};
    return fmt::format("{}-{:02}-{:02}T{:02}:{:02}:{:02}{}{:02}:{:02}", int{date.year()}, unsigned{date.month()},
                       unsigned{date.day()}, clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                       ahead.is_negative() ? '-' : '+', ahead.hours().count(), ahead.minutes().count());
}

}  // namespace chemin
