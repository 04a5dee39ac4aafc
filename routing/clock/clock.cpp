#include "routing/clock/clock.hpp"

#include "support/refusal.hpp"

namespace chemin {
namespace {

std::chrono::sys_seconds seconds_of(Instant time) {
    return std::chrono::sys_seconds{std::chrono::seconds{whole_second(time).count / kSecond.count}};
}

}  // namespace

TimeZone zone_named(std::string_view name) {
    if (const std::optional<TimeZone> zone = TimeZone::named(name)) return *zone;
    throw Refusal{Code::invalid_options, "This system's database lacks the map's time zone, " + std::string{name}};
}

Instant present() { return instant_of(time_now()); }

Clock::Clock(const Roads& roads, WrittenTime time, Direction direction, Instant now)
    : direction_{direction}, now_{now} {
    for (const ZoneId zone : IdRange<ZoneId>{roads.zone_count()}) add_zone(zone_named(roads.zone_name(zone)), time);
}

void Clock::add_zone(TimeZone rules, WrittenTime time) {
    constexpr std::chrono::days kLongestTrip{100};
    Zone& zone = zones_.emplace_back(Zone{rules, whole_second(instant_of(rules.resolve(time)))});
    const std::chrono::sys_seconds last = seconds_of(zone.anchor) + kLongestTrip;
    for (std::chrono::sys_seconds start = seconds_of(zone.anchor) - kLongestTrip; start < last;) {
        const TimeZone::Era era = rules.era_at(start);
        start = std::min(era.end, last);
        zone.eras.push_back({instant_of(start), {era.offset.count() * kSecond.count}});
    }
}

std::string Clock::spell(Instant time, ZoneId zone) const {
    return zones_[zone].rules.spell(seconds_of(time + Duration{kSecond.count / 2}));
}

}  // namespace chemin
