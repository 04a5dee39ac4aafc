#pragma once

#include <string>
#include <vector>

#include "graph/calendar.hpp"
#include "graph/directed_edge.hpp"
#include "graph/roads.hpp"
#include "support/time_zone.hpp"

namespace chemin {

inline Instant instant_of(std::chrono::sys_time<std::chrono::milliseconds> time) {
    return {time.time_since_epoch().count() * Duration::kPerUnit / 1000};
}

/// The last whole second that is not after `time`.
constexpr Instant whole_second(Instant time) {
    return {time.count - (time.count % kSecond.count + kSecond.count) % kSecond.count};
}

/// `time` moved by `duration`: ahead if a search runs forward, and otherwise back.
constexpr Instant moved(Instant time, Duration duration, Direction direction) {
    return direction == Direction::forward ? time + duration : time - duration;
}

/// How long after `start` the time is, as a search in `direction` counts.
constexpr Duration elapsed(Instant start, Instant time, Direction direction) {
    return direction == Direction::forward ? time - start : start - time;
}

/// Throws `Refusal` if the system lacks it.
TimeZone zone_named(std::string_view name);

/// The system's time, in whole seconds.
Instant present();

/// When a request's trip takes place, and what the clocks along its way show.
class Clock {
public:
    /// The speeds of the moment hold from this long before the request is made until this long after.
    static constexpr Duration kLiveReach = kHour;

    /// Forward, the trip leaves at `time`. Backward, it arrives by then. Throws `Refusal` if the system lacks a zone of
    /// the roads.
    Clock(const Roads& roads, WrittenTime time, Direction direction, Instant now);

    /// The request's time, for a trip that starts or, backward, ends in this zone.
    Instant anchor(ZoneId zone) const { return zones_[zone].anchor; }
    Direction direction() const { return direction_; }
    Instant now() const { return now_; }
    IdRange<ZoneId> zones() const { return zones_.ids(); }

    Duration ahead_of_utc(Instant time, ZoneId zone) const {
        const std::vector<Era>& eras = zones_[zone].eras;
        auto era = eras.begin();
        while (era + 1 != eras.end() && era->end <= time) ++era;
        return era->offset;
    }
    LocalTime local(Instant time, ZoneId zone) const {
        return {(time + ahead_of_utc(time, zone)).count / kMinute.count};
    }

    /// Where the minute or the hour of the wall clock in which `time` lies ends or, backward, begins. Backward, a time
    /// on a boundary lies in the unit before it.
    Instant boundary(Instant time, Duration unit, Direction direction, ZoneId zone) const {
        const Instant inside = direction == Direction::forward ? time : time - Duration{1};
        const std::int64_t on_wall = (inside + ahead_of_utc(inside, zone) + kDay).count;
        const Instant start = inside - Duration{on_wall % unit.count};
        return direction == Direction::forward ? start + unit : start;
    }

    /// When the speeds of the moment hold.
    Interval live() const { return {now_ - kLiveReach, now_ + kLiveReach}; }

    /// In ISO 8601, to the nearest second.
    std::string spell(Instant time, ZoneId zone) const;

private:
    struct Era {
        Instant end;
        Duration offset;
    };

    struct Zone {
        TimeZone rules;
        Instant anchor;
        std::vector<Era> eras{};  ///< For longer than any trip lasts, to both sides of the anchor.
    };

    void add_zone(TimeZone rules, WrittenTime time);

    IdVector<ZoneId, Zone> zones_;
    Direction direction_;
    Instant now_;
};

}  // namespace chemin
