#pragma once

#include <string>
#include <vector>

#include "graph/calendar.hpp"
#include "graph/directed_edge.hpp"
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

/// When a request's trip takes place.
class Clock {
public:
    /// Live traffic holds from this long before the request is made until this long after.
    static constexpr Duration kLiveReach = kHour;

    /// Forward, the trip leaves at `anchor`. Backward, it arrives by then.
    Clock(TimeZone zone, Instant anchor, Direction direction, Instant now);

    Instant anchor() const { return anchor_; }
    Direction direction() const { return direction_; }

    LocalTime local(Instant time) const { return {on_wall(time) / kMinute.count}; }

    /// Where the minute or the hour of the wall clock in which `time` lies ends or, backward, begins. Backward, a time
    /// on a boundary lies in the unit before it.
    Instant boundary(Instant time, Duration unit, Direction direction) const;

    Instant live_start() const { return now_ - kLiveReach; }
    Instant live_end() const { return now_ + kLiveReach; }
    bool is_live(Instant time) const { return time >= live_start() && time < live_end(); }

    /// In ISO 8601, to the nearest second.
    std::string spell(Instant time) const;

private:
    struct Era {
        Instant end;
        Duration offset;
    };

    std::int64_t on_wall(Instant time) const {
        auto era = eras_.begin();
        while (era + 1 != eras_.end() && era->end <= time) ++era;
        return (time + era->offset).count;
    }

    TimeZone zone_;
    Instant anchor_;
    Direction direction_;
    Instant now_;
    std::vector<Era> eras_;  ///< For longer than any trip lasts, to both sides of the anchor.
};

}  // namespace chemin
