#include "routing/transit/line_runs.hpp"

#include "support/sorted.hpp"
#include "support/work_limit.hpp"

namespace chemin::transit {

RunIndex::RunIndex(const Timetable& timetable)
    : berths{timetable}, patterns{Lists<PatternId, LineId>::group(timetable.lines.size(), [&](auto emit) {
          for (const PatternId pattern : timetable.line_of.ids()) emit(timetable.line_of[pattern], pattern);
      })} {}

LinePlanner::LinePlanner(const Timetable& timetable, const RunIndex& index, SearchClock clock,
                         const Selection& selection, std::span<const std::shared_ptr<const Realtime>> updates)
    : timetable_{timetable}, index_{index}, clock_{clock}, selection_{selection}, updates_{updates} {
    const Time end = clock.time(Seconds{std::chrono::days{1}} + kLongestWindow + kLongestJourney);
    std::tie(first_, last_) = std::minmax(clock.origin, end);
}

std::span<const RunUpdate> LinePlanner::updates_of(LineId line) const {
    for (const std::shared_ptr<const Realtime>& message : updates_) {
        if (const auto own = equal_range_by(message->runs, line, &RunUpdate::line); !own.empty()) return own;
    }
    return {};
}

bool LinePlanner::changes(LineId line) const {
    const auto is_closed = [&](const Call& call) {
        return std::ranges::binary_search(selection_.closed_stops, call.stop);
    };
    const auto calls_at_closed_stop = [&](PatternId pattern) {
        return std::ranges::any_of(timetable_.calls[pattern], is_closed);
    };
    return selection_.needs_wheelchair || selection_.needs_bike || selection_.headways.contains(line) ||
           std::ranges::binary_search(selection_.closed_lines, line) || !updates_of(line).empty() ||
           (!selection_.closed_stops.empty() && std::ranges::any_of(index_.patterns[line], calls_at_closed_stop));
}

/// Those whose trips may be under way.
std::span<const LinePlanner::ServiceDay> LinePlanner::service_days(LineId line) {
    constexpr Date::duration kOneDay{1};
    const auto [entry, is_new] = days_by_zone_.try_emplace(timetable_.lines[line].time_zone);
    if (!is_new) return entry->second;
    const TimeZone zone = timetable_.zone_of(line);
    for (Date day = std::chrono::floor<Date::duration>(first_ - timetable_.latest_arrival) - kOneDay;
         day <= std::chrono::floor<Date::duration>(last_) + kOneDay; day += kOneDay) {
        const Time start = start_of_service_day(zone, day);
        if (start <= last_ && start + timetable_.latest_arrival >= first_) entry->second.push_back({day, start});
    }
    return entry->second;
}

std::vector<Run> LinePlanner::planned_runs(LineId line, ServiceDay day) const {
    std::vector<Run> runs;
    for (const PatternId pattern : index_.patterns[line]) {
        for (const TripId id : timetable_.trips_of(pattern)) {
            const Trip& trip = timetable_.trip(id);
            if (!timetable_.runs_on(trip.service, day.date)) continue;
            WorkLimit::spend(trip.count);
            for (std::int64_t i = 0; i < trip.count; ++i) {
                runs.push_back({line, id, day.date, true, day.start + trip.start + i * trip.headway,
                                timetable_.calls[pattern], timetable_.timings[trip.timing].data()});
            }
        }
    }
    return runs;
}

/// Where a feed gives no directions, the runs that start at one stop are taken to have one.
std::vector<Run> LinePlanner::with_headway(std::vector<Run> planned, Seconds headway) const {
    const auto direction_of = [&](const Run& run) {
        const std::uint8_t direction = timetable_.details_of(run.trip).direction;
        return std::pair{direction, direction == TripDetails::kNoDirection ? run.calls.front().stop : StopId{}};
    };
    std::ranges::stable_sort(planned, {}, [&](const Run& run) { return std::pair{direction_of(run), run.start}; });
    std::vector<Run> runs;
    for (auto model = planned.begin(); model != planned.end(); ++model) {
        const auto end = std::ranges::upper_bound(planned, direction_of(*model), {}, direction_of);
        for (Time start = model->start; start <= end[-1].start; start += headway) {
            while (model + 1 != end && model[1].start <= start) ++model;
            Run& run = runs.emplace_back(*model);
            run.start = start;
            run.is_planned = false;
        }
        model = end - 1;
    }
    return runs;
}

std::vector<Run> LinePlanner::runs_of(LineId line) {
    const auto headway = selection_.headways.find(line);
    const bool has_headway = headway != selection_.headways.end();
    std::vector<Run> runs;
    std::vector<std::pair<TripId, Time>> replaced;
    for (const RunUpdate& update : has_headway ? std::span<const RunUpdate>{} : updates_of(line)) {
        if (update.replaces) replaced.emplace_back(update.trip, *update.replaces);
        if (update.calls.empty()) continue;
        runs.push_back({line, update.trip, update.day, update.replaces.has_value(), update.start, update.calls,
                        update.expected.data(), &update});
    }
    std::ranges::sort(replaced);
    for (const ServiceDay day : service_days(line)) {
        std::vector<Run> planned = planned_runs(line, day);
        if (has_headway) planned = with_headway(std::move(planned), headway->second);
        std::ranges::copy_if(planned, std::back_inserter(runs), [&](const Run& run) {
            return !std::ranges::binary_search(replaced, std::pair{run.trip, run.start});
        });
    }
    std::erase_if(runs, [&](const Run& run) { return !is_usable(run); });
    return runs;
}

bool LinePlanner::is_usable(const Run& run) const {
    TripDetails details = timetable_.details_of(run.trip);
    if (run.update != nullptr && run.update->wheelchair != Allowed::unknown)
        details.wheelchair = run.update->wheelchair;
    return run.departure(0) <= last_ && run.arrival(run.calls.size() - 1) >= first_ &&
           !(selection_.needs_wheelchair && details.wheelchair == Allowed::no) &&
           !(selection_.needs_bike && details.bikes != Allowed::yes);
}

void LinePlanner::find_halts(const Run& run, std::vector<RunGroup::Halt>& halts) const {
    const Vehicles vehicles = run.vehicles(timetable_);
    const bool is_forward = clock_.direction == Direction::forward;
    halts.clear();
    for (const Call& call : run.calls) {
        const bool is_open = selection_.leaves_open(timetable_, call.stop);
        halts.push_back({index_.berths.find(call.stop, vehicles),
                         is_open && (is_forward ? call.may_board : call.may_alight) != 0,
                         is_open && (is_forward ? call.may_alight : call.may_board) != 0});
    }
    if (!is_forward) std::ranges::reverse(halts);
}

CallTimes LinePlanner::times_at(const Run& run, std::size_t halt) const {
    const Seconds start = clock_.elapsed(run.start);
    if (clock_.direction == Direction::forward)
        return {start + run.times[halt].arrival, start + run.times[halt].departure};
    const CallTimes mirrored = run.times[run.calls.size() - 1 - halt];
    return {start - mirrored.departure, start - mirrored.arrival};
}

/// A search takes the first run that it can catch, so one that overtakes another needs a group of its own.
void LinePlanner::add_groups(const std::vector<RunGroup::Halt>& halts, std::vector<Run> runs, LineRuns& groups) const {
    const auto follows = [&](const Run& later, const Run& earlier) {
        for (std::size_t halt = 0; halt < halts.size() && later.times != earlier.times; ++halt) {
            const CallTimes own = times_at(later, halt);
            const CallTimes other = times_at(earlier, halt);
            if (own.arrival < other.arrival || own.departure < other.departure) return false;
        }
        return true;
    };
    std::ranges::stable_sort(runs, {}, [&](const Run& run) { return times_at(run, 0).departure; });
    const std::size_t first = groups.size();
    for (const Run& run : runs) {
        WorkLimit::spend(groups.size() - first + halts.size() / 8);
        const auto group = std::find_if(groups.begin() + static_cast<std::ptrdiff_t>(first), groups.end(),
                                        [&](const RunGroup& own) { return follows(run, own.runs.back()); });
        (group == groups.end() ? groups.emplace_back(RunGroup{halts}) : *group).runs.push_back(run);
    }
    for (RunGroup& group : std::span{groups}.subspan(first)) {
        const std::size_t count = group.runs.size();
        group.departures.resize(count * halts.size());
        group.arrivals.resize(count * halts.size());
        for (std::size_t run = 0; run < count; ++run) {
            for (std::size_t halt = 0; halt < halts.size(); ++halt) {
                const CallTimes times = times_at(group.runs[run], halt);
                group.departures[halt * count + run] = times.departure;
                group.arrivals[run * halts.size() + halt] = times.arrival;
            }
        }
    }
}

LineRuns LinePlanner::lay_out(LineId line) {
    if (std::ranges::binary_search(selection_.closed_lines, line)) return {};
    std::map<std::vector<RunGroup::Halt>, std::vector<Run>> by_halts;
    std::vector<RunGroup::Halt> halts;
    for (const Run& run : runs_of(line)) {
        find_halts(run, halts);
        by_halts[halts].push_back(run);
    }
    LineRuns groups;
    for (auto& [own, runs] : by_halts) add_groups(own, std::move(runs), groups);
    return groups;
}

}  // namespace chemin::transit
