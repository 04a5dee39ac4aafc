#include "routing/transit/runs.hpp"

namespace chemin::transit {
namespace {

/// Calls `visit(trip, day)` for each planned run as which `run` goes on.
void for_each_continuation(const Timetable& timetable, const Run& run, auto visit) {
    const Trip& trip = timetable.trip(run.trip);
    for (const Continuation& continuation : timetable.details->continuations[run.trip]) {
        const Trip& next = timetable.trip(continuation.next);
        if (continuation.is_named != 0) {
            const bool is_next_day = next.start < trip.start + timetable.timings[trip.timing].back().arrival;
            visit(continuation.next, run.day + Date::duration{is_next_day ? 1 : 0});
        } else if (timetable.runs_on(next.service, run.day)) {
            if (continuation.stays_seated != 0) visit(continuation.next, run.day);
            return;
        }
    }
}

}  // namespace

Runs::Runs(const Timetable& timetable, const RunIndex& index, SearchClock clock, const Selection& selection,
           std::vector<std::shared_ptr<const Realtime>> updates, const Runs* plain)
    : clock_{clock}, selection_{selection}, updates_{std::move(updates)} {
    LinePlanner planner{timetable, index, clock, selection, updates_};
    for (const LineId line : timetable.lines.ids()) {
        lines_.push_back(plain != nullptr && !planner.changes(line)
                             ? plain->lines_[line]
                             : std::make_shared<const LineRuns>(planner.lay_out(line)));
        for (const RunGroup& group : *lines_.back()) add_route(group, BerthId{index.berths.size()});
    }
    boardings_ = Lists<HaltId, BerthId>::group(index.berths.size(), [&](auto emit) {
        std::size_t id = 0;
        for (const std::shared_ptr<const LineRuns>& line : lines_) {
            for (const RunGroup& group : *line) {
                for (const RunGroup::Halt& halt : group.halts) {
                    if (halt.may_board && &halt != &group.halts.back()) emit(halt.berth, HaltId{id});
                    ++id;
                }
            }
        }
    });
    if (timetable.details && !timetable.details->continuations.items.empty()) link_runs(timetable);
}

void Runs::add_route(const RunGroup& group, BerthId nowhere) {
    const auto count = static_cast<std::uint32_t>(group.runs.size());
    const RouteId id = routes_.add({group.departures.data(), group.arrivals.data(), group.runs.data(), count,
                                    run_count_, HaltId{halts_.size()}, HaltId{halts_.size() + group.halts.size() - 1}});
    run_count_ += count;
    for (const RunGroup::Halt& halt : group.halts) {
        halts_.push_back({id, halt.berth});
        exits_.push_back(halt.may_alight ? halt.berth : nowhere);
        run_counts_.push_back(count);
    }
}

void Runs::link_runs(const Timetable& timetable) {
    const auto run_at = [&](RouteRun place) -> const Run& { return routes_[place.route].runs[place.run]; };
    const auto planned = Lists<RouteRun, TripId>::group(timetable.trips.items.size(), [&](auto emit) {
        for (const RouteId route : routes_.ids()) {
            for (RouteRun place{route, 0}; place.run < routes_[route].run_count; ++place.run) {
                if (run_at(place).is_planned) emit(run_at(place).trip, place);
            }
        }
    });
    std::vector<std::pair<RouteRun, RouteRun>> links;
    for (const RouteRun from : planned.items) {
        const Run& run = run_at(from);
        for_each_continuation(timetable, run, [&](TripId trip, Date day) {
            for (const RouteRun to : planned[trip]) {
                // A delay may have made the first trip end after the second is said to start.
                if (run_at(to).day != day || run_at(to).departure(0) < run.arrival(run.calls.size() - 1)) continue;
                clock_.direction == Direction::forward ? links.emplace_back(from, to) : links.emplace_back(to, from);
            }
        });
    }
    successors_ = Lists<RouteRun, std::size_t>::group(run_count_, [&](auto emit) {
        for (const auto& [from, to] : links) {
            routes_[from.route].goes_on = true;
            emit(routes_[from.route].first_run + from.run, to);
        }
    });
    if (!links.empty()) run_counts_.resize(run_counts_.size() + run_count_, 1);
}

Ride Runs::ride(std::size_t run, HaltId board, HaltId alight) const {
    const Route& route = routes_[halts_[board].route];
    if (clock_.direction == Direction::forward)
        return {route.runs[run], board.value - route.first_halt.value, alight.value - route.first_halt.value};
    return {route.runs[run], route.last_halt.value - alight.value, route.last_halt.value - board.value};
}

}  // namespace chemin::transit
