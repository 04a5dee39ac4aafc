#pragma once

#include "graph/graph.hpp"
#include "graph/timetable.hpp"

namespace chemin::transit {

using Time = std::chrono::sys_seconds;
using RouteId = Id<struct TransitRouteTag>;

/// A journey ends at most this long after it may begin.
inline constexpr Seconds kLongestJourney{24 * 3600};
inline constexpr Seconds kLongestWindow{6 * 3600};

/// The vehicles that run within some days, laid out for RAPTOR. Calendars, frequencies, time zones and changes of the
/// clocks all end here. Backward, time and the order of calls are mirrored, so that the same search serves `arrive_by`.
class Runs {
public:
    /// Runs of one pattern, of which none overtakes another.
    struct Route {
        PatternId pattern;
        std::uint32_t call_count = 0;
        std::uint32_t run_count = 0;
        std::size_t first_call = 0;
        std::size_t first_run = 0;
        std::size_t first_times = 0;
    };

    struct Halt {
        StopId stop;
        bool may_board;
        bool may_alight;
    };

    struct Run {
        const Trip* trip;
        Time start;
    };

    struct Boarding {
        RouteId route;
        std::uint32_t call;
    };

    /// All searches that begin at times with the same origin can share their runs.
    static Time origin_for(Time start, Direction direction) {
        return direction == Direction::forward ? std::chrono::floor<std::chrono::days>(start)
                                               : std::chrono::ceil<std::chrono::days>(start);
    }

    /// The arrays of `timetable` must outlive it. Throws `Refusal` if the system lacks an agency's time zone.
    Runs(const Timetable& timetable, Time origin, Direction direction);

    Direction direction() const { return direction_; }
    /// Between real times and those of the search, which count from the origin in its direction.
    Seconds elapsed(Time time) const {
        return Seconds{direction_ == Direction::forward ? time - origin_ : origin_ - time};
    }
    Time time(Seconds since) const { return direction_ == Direction::forward ? origin_ + since : origin_ - since; }

    const IdVector<RouteId, Route>& routes() const { return routes_; }
    std::span<const Halt> halts(const Route& route) const { return {&halts_[route.first_call], route.call_count}; }
    /// Run after run, each with all its calls.
    const CallTimes* times(const Route& route) const { return &times_[route.first_times]; }
    const Run& run(const Route& route, std::size_t index) const { return runs_[route.first_run + index]; }
    std::span<const Boarding> boardings(StopId stop) const { return boardings_[stop]; }

private:
    CallTimes times_at(const Timetable& timetable, const Run& run, std::size_t call) const;
    void add_routes(const Timetable& timetable, PatternId pattern, std::vector<Run> runs);

    Time origin_;
    Direction direction_;
    IdVector<RouteId, Route> routes_;
    std::vector<Halt> halts_;
    std::vector<CallTimes> times_;
    std::vector<Run> runs_;
    Lists<Boarding, StopId> boardings_;
};

}  // namespace chemin::transit
