#include "routing/transit/runs.hpp"

#include <map>

#include "support/refusal.hpp"
#include "support/time_zone.hpp"
#include "support/work_limit.hpp"

namespace chemin::transit {
namespace {

using std::chrono::days;
using std::chrono::hours;

struct ServiceDay {
    Date date;
    Time start;
};

/// Those whose trips may be under way between two times.
std::vector<ServiceDay> service_days(const Timetable& timetable, std::string_view zone_name, Time first, Time last) {
    const std::optional<TimeZone> zone = TimeZone::named(zone_name);
    if (!zone)
        throw Refusal{Code::invalid_options, "This system's database lacks the time zone " + std::string{zone_name}};
    std::vector<ServiceDay> found;
    for (auto day = std::chrono::floor<days>(first - timetable.latest_arrival) - days{1}; day <= last + days{1};
         day += days{1}) {
        const Time start =
            std::chrono::floor<std::chrono::seconds>(zone->resolve({day.time_since_epoch() + hours{12}, true})) -
            hours{12};
        if (start <= last && start + timetable.latest_arrival >= first) found.push_back({Date{day}, start});
    }
    return found;
}

}  // namespace

Runs::Runs(const Timetable& timetable, Time origin, Direction direction) : origin_{origin}, direction_{direction} {
    const Time end = time(Seconds{days{1}} + kLongestWindow + kLongestJourney);
    const Time first = std::min(origin, end);
    const Time last = std::max(origin, end);
    std::map<TextId, std::vector<ServiceDay>> days_by_zone;
    for (const PatternId pattern : timetable.trips.ids()) {
        const TextId zone = timetable.lines[timetable.line_of[pattern]].time_zone;
        if (!days_by_zone.contains(zone))
            days_by_zone[zone] = service_days(timetable, timetable.text(zone), first, last);
        std::vector<Run> runs;
        for (const ServiceDay& day : days_by_zone[zone]) {
            for (const Trip& trip : timetable.trips[pattern]) {
                if (!timetable.runs_on(trip.service, day.date)) continue;
                WorkLimit::spend(trip.count);
                for (std::int64_t i = 0; i < trip.count; ++i) {
                    const Time start = day.start + trip.start + i * trip.headway;
                    if (start <= last && start + timetable.timings[trip.timing].back().arrival >= first)
                        runs.push_back({&trip, start});
                }
            }
        }
        add_routes(timetable, pattern, std::move(runs));
    }
    boardings_ = Lists<Boarding, StopId>::group(timetable.stops.size(), [&](auto emit) {
        for (const RouteId id : routes_.ids()) {
            const std::span<const Halt> calls = halts(routes_[id]);
            for (std::uint32_t call = 0; call + 1 < calls.size(); ++call) {
                if (calls[call].may_board) emit(calls[call].stop, Boarding{id, call});
            }
        }
    });
}

CallTimes Runs::times_at(const Timetable& timetable, const Run& run, std::size_t call) const {
    const std::span<const CallTimes> timing = timetable.timings[run.trip->timing];
    const Seconds start = elapsed(run.start);
    if (direction_ == Direction::forward) return {start + timing[call].arrival, start + timing[call].departure};
    const CallTimes mirrored = timing[timing.size() - 1 - call];
    return {start - mirrored.departure, start - mirrored.arrival};
}

/// RAPTOR takes the first run that it can catch, so one that overtakes another needs a route of its own.
void Runs::add_routes(const Timetable& timetable, PatternId pattern, std::vector<Run> runs) {
    const std::span<const Call> calls = timetable.calls[pattern];
    const auto follows = [&](const Run& later, const Run& earlier) {
        for (std::size_t call = 0; call < calls.size() && later.trip->timing != earlier.trip->timing; ++call) {
            const CallTimes own = times_at(timetable, later, call);
            const CallTimes other = times_at(timetable, earlier, call);
            if (own.arrival < other.arrival || own.departure < other.departure) return false;
        }
        return true;
    };
    std::ranges::stable_sort(runs, {}, [&](const Run& run) { return times_at(timetable, run, 0).departure; });
    std::vector<std::vector<Run>> groups;
    for (const Run& run : runs) {
        WorkLimit::spend(groups.size() + calls.size() / 8);
        const auto group =
            std::ranges::find_if(groups, [&](const std::vector<Run>& earlier) { return follows(run, earlier.back()); });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(run);
    }
    if (groups.empty()) return;
    const std::size_t first_call = halts_.size();
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const bool is_forward = direction_ == Direction::forward;
        const Call& call = calls[is_forward ? i : calls.size() - 1 - i];
        halts_.push_back({call.stop, (is_forward ? call.may_board : call.may_alight) != 0,
                          (is_forward ? call.may_alight : call.may_board) != 0});
    }
    for (const std::vector<Run>& group : groups) {
        routes_.push_back({pattern, static_cast<std::uint32_t>(calls.size()), static_cast<std::uint32_t>(group.size()),
                           first_call, runs_.size(), times_.size()});
        for (const Run& run : group) {
            runs_.push_back(run);
            for (std::size_t call = 0; call < calls.size(); ++call) times_.push_back(times_at(timetable, run, call));
        }
    }
}

}  // namespace chemin::transit
