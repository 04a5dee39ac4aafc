#include "routing/clock/clock.hpp"

namespace chemin {
namespace {

std::chrono::sys_seconds seconds_of(Instant time) {
    return std::chrono::sys_seconds{std::chrono::seconds{whole_second(time).count / kSecond.count}};
}

}  // namespace

Clock::Clock(TimeZone zone, Instant anchor, Direction direction, Instant now)
    : zone_{zone}, anchor_{anchor}, direction_{direction}, now_{now} {
    constexpr std::chrono::days kLongestTrip{100};
    const std::chrono::sys_seconds last = seconds_of(anchor) + kLongestTrip;
    for (std::chrono::sys_seconds time = seconds_of(anchor) - kLongestTrip; time < last;) {
        const TimeZone::Era era = zone_.era_at(time);
        time = std::min(era.end, last);
        eras_.push_back({instant_of(time), {era.offset.count() * kSecond.count}});
    }
}

Instant Clock::boundary(Instant time, Duration unit, Direction direction) const {
    const Instant inside = direction == Direction::forward ? time : time - Duration{1};
    const Instant start = inside - Duration{(on_wall(inside) % unit.count + unit.count) % unit.count};
    return direction == Direction::forward ? start + unit : start;
}

std::string Clock::spell(Instant time) const { return zone_.spell(seconds_of(time + Duration{kSecond.count / 2})); }

}  // namespace chemin
