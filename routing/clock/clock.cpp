#include "routing/clock/clock.hpp"

#include "support/refusal.hpp"

namespace chemin {
namespace {

std::chrono::sys_seconds seconds_of(Instant time) {
    return std::chrono::sys_seconds{std::chrono::seconds{whole_second(time).count / kSecond.count}};
}

}  // namespace

Instant present() { return instant_of(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())); }

Clock::Clock(const Roads& roads, WrittenTime time, Direction direction, Instant now)
    : direction_{direction}, now_{now} {
    if (!roads.time_zones) {
        add_zone(roads.time_zone.value().text, time);
        return;
    }
    const Lists<char, ZoneId>& names = roads.time_zones->names;
    for (const ZoneId zone : names.ids()) add_zone({names[zone].data(), names[zone].size()}, time);
}

void Clock::add_zone(std::string_view name, WrittenTime time) {
    constexpr std::chrono::days kLongestTrip{100};
    const std::optional<TimeZone> rules = TimeZone::named(name);
    if (!rules)
        throw Refusal{Code::invalid_options, "This system's database lacks the map's time zone, " + std::string{name}};
    Zone& zone = zones_.emplace_back(*rules, whole_second(instant_of(rules->resolve(time))));
    const std::chrono::sys_seconds last = seconds_of(zone.anchor) + kLongestTrip;
    for (std::chrono::sys_seconds start = seconds_of(zone.anchor) - kLongestTrip; start < last;) {
        const TimeZone::Era era = rules->era_at(start);
        start = std::min(era.end, last);
        zone.eras.push_back({instant_of(start), {era.offset.count() * kSecond.count}});
    }
}

std::string Clock::spell(Instant time, ZoneId zone) const {
    return zones_[zone].rules.spell(seconds_of(time + Duration{kSecond.count / 2}));
}

}  // namespace chemin
