#pragma once

#include "routing/transit/line_runs.hpp"
#include "routing/transit/shortcuts.hpp"

namespace chemin::transit {

using RouteId = Id<struct TransitRouteTag>;  ///< A `RunGroup`, among those of all lines.

/// The vehicles that run within some days, as a search reads them.
class Runs {
public:
    struct Route {
        const Seconds* departures;
        const Seconds* arrivals;
        const Run* runs;
        std::uint32_t run_count;
        std::uint32_t first_run;  ///< Among those of all routes.
        HaltId first_halt;
        HaltId last_halt;
        bool goes_on = false;  ///< Whether one can stay seated at the end of any run.

        std::size_t halt_count() const { return last_halt.value - first_halt.value + 1; }
        /// Of each run.
        const Seconds* departures_at(HaltId halt) const {
            return departures + std::size_t{halt.value - first_halt.value} * run_count;
        }
        /// At each halt.
        const Seconds* arrivals_of(std::size_t run) const { return arrivals + run * halt_count(); }
    };

    struct Halt {
        RouteId route;
        BerthId berth;
    };

    struct RouteRun {
        RouteId route;
        std::uint32_t run;
    };

    /// `plain` may be those of the same clock without a selection or updates, whose lines are then shared where they
    /// stay the same. The arrays of `timetable` must outlive it. Throws `Refusal`.
    Runs(const Timetable& timetable, const RunIndex& index, SearchClock clock, const Selection& selection = {},
         std::vector<std::shared_ptr<const Realtime>> updates = {}, const Runs* plain = nullptr);

    SearchClock clock() const { return clock_; }
    const Selection& selection() const { return selection_; }
    const IdVector<RouteId, Route>& routes() const { return routes_; }
    const IdVector<HaltId, Halt>& halts() const { return halts_; }
    /// For each halt, its berth or, where one cannot alight, the one past the last.
    const IdVector<HaltId, BerthId>& exits() const { return exits_; }
    /// For each halt, its route's number of runs. If any run goes on, a 1 for each of all runs follows.
    const std::vector<std::uint32_t>& run_counts() const { return run_counts_; }
    std::span<const HaltId> boardings(BerthId berth) const { return boardings_[berth]; }
    /// As which the vehicle goes on, for those who stay seated.
    std::span<const RouteRun> successors(const Route& route, std::size_t run) const {
        return route.goes_on ? successors_[route.first_run + run] : std::span<const RouteRun>{};
    }

    /// As `ShortcutCache::count_search`.
    std::shared_ptr<const Shortcuts> count_search(std::uint64_t changes) const {
        return shortcuts_.count_search(changes, run_count_);
    }

    /// With its calls in the order of time.
    Ride ride(std::size_t run, HaltId board, HaltId alight) const;

private:
    void add_route(const RunGroup& group, BerthId nowhere);
    void link_runs(const Timetable& timetable);

    SearchClock clock_;
    Selection selection_;
    std::vector<std::shared_ptr<const Realtime>> updates_;
    IdVector<LineId, std::shared_ptr<const LineRuns>> lines_;
    IdVector<RouteId, Route> routes_;
    IdVector<HaltId, Halt> halts_;
    IdVector<HaltId, BerthId> exits_;
    std::vector<std::uint32_t> run_counts_;
    std::uint32_t run_count_ = 0;
    Lists<HaltId, BerthId> boardings_;
    Lists<RouteRun, std::size_t> successors_;
    mutable ShortcutCache shortcuts_;
};

/// The first of `count` rising times that is not before `ready`, or `count`, which must be positive.
inline std::uint32_t first_run_from(const Seconds* departures, std::uint32_t count, Seconds ready) {
    std::uint32_t first = 0;
    for (; count > 1; count -= count / 2) first += departures[first + count / 2 - 1] < ready ? count / 2 : 0;
    return first + (departures[first] < ready ? 1 : 0);
}

}  // namespace chemin::transit
