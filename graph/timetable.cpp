#include "graph/timetable.hpp"

#include <fmt/format.h>

#include "support/refusal.hpp"
#include "support/sorted.hpp"
#include "support/text.hpp"

namespace chemin::transit {

// By GTFS's types of route, and by the hundreds of the extended ones.
std::string_view Line::vehicle() const {
    constexpr auto kBasic =
        std::to_array<std::string_view>({"tram", "metro", "rail", "bus", "ferry", "cable_tram", "aerial_lift",
                                         "funicular", "other", "other", "other", "trolleybus", "monorail"});
    constexpr auto kExtended = std::to_array<std::string_view>({"other", "rail", "coach", "rail", "metro", "metro",
                                                                "metro", "bus", "trolleybus", "tram", "ferry", "plane",
                                                                "ferry", "aerial_lift", "funicular", "taxi"});
    if (type < kBasic.size()) return kBasic[type];
    return type / 100 < kExtended.size() ? kExtended[type / 100] : "other";
}

FeedId Timetable::feed_named(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const Feed& feed : feeds) names.push_back(text(feed.name));
    auto found = std::ranges::find(names, name);
    if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
    if (found != names.end()) return FeedId{found - names.begin()};
    throw Refusal{Code::invalid_value,
                  fmt::format("The map has no feed {}; it has {}", quote(name), fmt::join(names, ", "))};
}

TimeZone Timetable::zone_of(LineId line) const {
    const std::string_view name = text(lines[line].time_zone);
    if (const std::optional<TimeZone> zone = TimeZone::named(name)) return *zone;
    throw Refusal{Code::invalid_options, fmt::format("This system's database lacks the time zone {}", name)};
}

std::span<const StopId> Timetable::stops_named(std::string_view id) const {
    return equal_range_by(stops_by_id, id, [&](StopId stop) { return text(stops[stop].id); });
}

Time start_of_service_day(const TimeZone& zone, Date day) {
    constexpr std::chrono::hours kNoon{12};
    const std::chrono::sys_days midnight{day};
    return std::chrono::floor<std::chrono::seconds>(zone.resolve({midnight.time_since_epoch() + kNoon, true})) - kNoon;
}

Seconds straight_time(Coordinate from, Coordinate to) {
    return Seconds{std::lrint(std::ceil(metres_between(from, to) / kMetresPerSecondOffStreets))};
}

std::string spell(Date day) {
    const std::chrono::year_month_day date{std::chrono::sys_days{day}};
    return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

}  // namespace chemin::transit
