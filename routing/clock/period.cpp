#include "routing/clock/period.hpp"

#include <algorithm>

#include "support/sorted.hpp"

namespace chemin {
namespace {

/// The next time at which the period may change. Dates count by the hour, or each row would make a period of its own.
Instant next_boundary(const LiveRoads& roads, const Clock& clock, Instant time, Direction direction) {
    Instant next = moved(time, Period::kHorizon, direction);
    const auto offer = [&](Instant other) {
        const Duration ahead = elapsed(time, other, direction);
        if (ahead > Duration{} && ahead < elapsed(time, next, direction)) next = other;
    };
    for (const ZoneId zone : clock.zones()) {
        if (roads.usual_speeds || !roads.rows.changes.empty()) offer(clock.boundary(time, kHour, direction, zone));
    }
    for (const Instant end : {clock.live().from, clock.live().until}) {
        if (roads.rows.current_count > 0) offer(end);
    }
    return next;
}

}  // namespace

Period Period::during(const LiveRoads& roads, const Clock& clock, Interval interval, Direction direction) {
    const TrafficRows& rows = roads.rows;
    const Interval whole_hours{clock.boundary(interval.from + Duration{1}, kHour, Direction::backward, ZoneId{0}),
                               clock.boundary(interval.until - Duration{1}, kHour, Direction::forward, ZoneId{0})};
    Period period{.has_current = rows.current_count > 0 && clock.live().overlaps(interval),
                  .lacks_current = rows.current_count == 0 || !clock.live().covers(interval),
                  .dates = rows.widened(whole_hours)};
    period.closure_dates = direction == Direction::forward
                               ? rows.widened({whole_hours.from, whole_hours.until + kHorizon})
                               : rows.widened({whole_hours.from - kHorizon, whole_hours.until});
    if (!roads.usual_speeds) return period;
    for (const ZoneId zone : clock.zones()) {
        for (Instant time = interval.from; time < interval.until;
             time = clock.boundary(time, kHour, Direction::forward, zone)) {
            const auto hour = static_cast<std::size_t>(clock.local(time, zone).hour_of_week());
            period.hours.push_back({zone, roads.usual_speeds->twins[hour]});
        }
    }
    sort_unique(period.hours);
    return period;
}

Period Period::always(const LiveRoads& roads) {
    Period period{.has_current = roads.rows.current_count > 0};
    for (const ZoneId zone : IdRange<ZoneId>{roads.zone_count()}) {
        for (std::size_t i = 0; roads.usual_speeds && i < kHoursPerWeek; ++i) {
            if (const auto hour = static_cast<HourOfWeek>(i); roads.usual_speeds->twins[i] == hour)
                period.hours.push_back({zone, hour});
        }
    }
    return period;
}

Phase Phase::from(const LiveRoads& roads, const Clock& clock, Instant start, Direction direction) {
    const auto next_part = [&](Instant time) {
        Phase part{{}, time, next_boundary(roads, clock, time, direction)};
        part.period = Period::during(roads, clock, part.interval(), direction);
        return part;
    };
    Phase phase = next_part(start);
    while (phase.length() < Period::kHorizon) {
        const Phase next = next_part(phase.end);
        if (next.period != phase.period) break;
        phase.end = next.end;
    }
    return phase;
}

}  // namespace chemin
