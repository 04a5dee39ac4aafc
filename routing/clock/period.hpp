#pragma once

#include <vector>

#include "routing/clock/clock.hpp"
#include "routing/live/live_roads.hpp"

namespace chemin {

/// A schedule of access that is no more permissive than this for some time.
struct ShutGate {
    ScheduleId schedule;
    std::uint32_t least_value;

    auto operator<=>(const ShutGate&) const = default;
};

/// The speeds that roads may have during some stretch of time. Stretches with the same speeds have equal periods, and
/// so share their hierarchies. Conditional tags have no part in it: they only make roads dearer than the period has
/// them.
struct Period {
    struct Hour {
        ZoneId zone;
        HourOfWeek of_week;  ///< It stands for all its twins.

        auto operator<=>(const Hour&) const = default;
    };

    /// A closure with dates belongs to a period if it lasts this much longer. Then no road opens on a shorter trip.
    static constexpr Duration kHorizon = kDay;

    static Period during(const LiveRoads& roads, const Clock& clock, Interval interval, Direction direction);
    static Period always(const LiveRoads& roads);

    std::vector<Hour> hours{};           ///< Sorted. Empty on a map without usual speeds.
    bool has_current = false;            ///< The speeds of the moment hold in some of it.
    bool lacks_current = true;           ///< They do not in some of it.
    Interval dates{};                    ///< As far as the dates of traffic tell stretches apart.
    Interval closure_dates{};            ///< The same with the horizon.
    std::vector<ShutGate> shut_gates{};  ///< Sorted. Only a table has any, if many of its routes would meet them.

    bool operator==(const Period&) const = default;
};

/// A stretch of time in which no speed changes, apart from those with conditions or dates.
struct Phase {
    /// The one that starts at `start` or, backward, ends then. It lasts until the speeds change, or for the horizon.
    static Phase from(const LiveRoads& roads, const Clock& clock, Instant start, Direction direction);

    Period period;
    Instant start;
    Instant end;

    Interval interval() const { return {std::min(start, end), std::max(start, end)}; }
    Duration length() const { return interval().until - interval().from; }
};

}  // namespace chemin
