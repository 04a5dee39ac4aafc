#include "import/gtfs/run_updates.hpp"

namespace chemin::transit {
namespace {

using message::StopTimeEvent;
using message::StopTimeUpdate;
using TripRelationship = message::TripDescriptor::Relationship;

/// A time that lies further from a run's start is no prediction for it.
constexpr std::chrono::days kLongestRun{7};

bool is_cancelled(const message::TripUpdate& update) {
    return update.trip.relationship == TripRelationship::canceled ||
           update.trip.relationship == TripRelationship::deleted;
}

std::optional<Seconds> since(Time start, std::optional<Time> time) {
    return time && abs(*time - start) <= kLongestRun ? std::optional{Seconds{*time - start}} : std::nullopt;
}

class UpdateResolver {
public:
    UpdateResolver(FeedIndex& index, const message::TripUpdate& update, Time now)
        : index_{index}, timetable_{index.timetable()}, update_{update}, now_{now} {}

    std::optional<RunUpdate> resolve() {
        const TripRelationship relationship = update_.trip.relationship;
        const bool is_extra = relationship == TripRelationship::added || relationship == TripRelationship::is_new;
        const std::vector<TripId> trips = named_trips();
        if (trips.empty() || is_extra) {
            if (!is_extra && relationship != TripRelationship::unscheduled) return std::nullopt;
            return with_own_calls({trips.empty() ? index_.line(update_.trip.route_id) : index_.line_of(trips.front())});
        }
        std::optional<RunUpdate> run =
            relationship == TripRelationship::duplicated ? copy_of(trips.front()) : nearest_run(trips);
        if (!run || is_cancelled(update_)) return run;
        if (relationship == TripRelationship::replacement) return with_own_calls(std::move(*run));
        predict(*run);
        return run;
    }

private:
    std::vector<TripId> named_trips() const {
        const message::TripDescriptor& named = update_.trip;
        if (!named.trip_id.empty()) return index_.trips(named.trip_id);
        const LineId line = index_.line(named.route_id);
        std::vector<TripId> found;
        for (const PatternId pattern : timetable_.line_of.ids()) {
            if (timetable_.line_of[pattern] != line) continue;
            for (const TripId trip : timetable_.trips_of(pattern)) {
                const std::uint32_t direction = timetable_.details_of(trip).direction;
                if (timetable_.trip(trip).start == named.start_time &&
                    named.direction_id.value_or(direction) == direction)
                    found.push_back(trip);
            }
        }
        return found;
    }

    /// For each call of the trip, its update if it has one.
    std::vector<const StopTimeUpdate*> updates_by_call(TripId trip) const {
        const std::span<const Call> calls = timetable_.calls[timetable_.pattern_of(trip)];
        const std::span<const std::uint32_t> numbers =
            timetable_.details->sequences[timetable_.details_of(trip).sequences];
        std::vector<const StopTimeUpdate*> found(calls.size());
        std::size_t next = 0;
        for (const StopTimeUpdate& own : update_.calls) {
            const auto is_at_stop = [&](const Call& call) {
                return timetable_.text(timetable_.stops[call.stop].id) == own.stop_id;
            };
            // A vehicle that is sent to another platform may name only that.
            const auto is_in_station = [&](const Call& call) {
                const StopId stop = index_.stop(own.stop_id);
                return stop.valid() && timetable_.station_of(stop) == timetable_.station_of(call.stop);
            };
            auto call = calls.begin() + (std::ranges::lower_bound(numbers, own.stop_sequence) - numbers.begin());
            const bool has_number = call != calls.end() && numbers[call - calls.begin()] == own.stop_sequence;
            if (!has_number || !(own.stop_id.empty() || is_at_stop(*call) || own.stop_id == own.assigned_stop_id)) {
                const std::span<const Call> ahead = calls.subspan(next);
                call = std::ranges::find_if(ahead, is_at_stop);
                if (call == calls.end()) call = std::ranges::find_if(ahead, is_in_station);
            }
            if (call == calls.end()) continue;
            next = call - calls.begin() + 1;
            found[next - 1] = &own;
        }
        return found;
    }

    /// When the run would start if it kept to the timetable from its first prediction on.
    Time likely_start(TripId trip) const {
        const std::span<const CallTimes> timing = timetable_.timings[timetable_.trip(trip).timing];
        const std::vector<const StopTimeUpdate*> updates = updates_by_call(trip);
        for (std::size_t call = 0; call < updates.size(); ++call) {
            if (updates[call] == nullptr) continue;
            if (const std::optional<Time> time = updates[call]->arrival.time) return *time - timing[call].arrival;
            if (const std::optional<Time> time = updates[call]->departure.time) return *time - timing[call].departure;
        }
        // Of the runs within twelve hours of this, none has ended more than four hours ago.
        return now_ - timing.back().arrival + std::chrono::hours{8};
    }

    RunUpdate run_of(TripId trip, Date day, Seconds start) const {
        const LineId line = index_.line_of(trip);
        return {.line = line,
                .trip = trip,
                .day = day,
                .start = index_.start_of_day(line, day) + start,
                .trip_id = std::string{timetable_.text(timetable_.trip(trip).id)},
                .headsign = std::string{update_.headsign},
                .wheelchair = update_.wheelchair};
    }

    /// The planned run that is meant. One on a day on which the trip does not run is extra.
    std::optional<RunUpdate> nearest_run(std::span<const TripId> trips) const {
        const message::TripDescriptor& named = update_.trip;
        const Time likely = named.start_date ? Time{} : likely_start(trips.front());
        std::optional<RunUpdate> best;
        std::tuple<Seconds, bool, std::chrono::seconds> least;
        for (const TripId id : trips) {
            const Trip& trip = timetable_.trip(id);
            const bool has_headway = timetable_.details_of(id).has_headway != 0;
            if (has_headway && (!named.start_time || trip.count == 0)) continue;
            const Seconds start = has_headway ? *named.start_time : trip.start;
            const std::int32_t number = !has_headway
                                            ? 0
                                            : std::clamp((start - trip.start + trip.headway / 2) / trip.headway, 0,
                                                         static_cast<std::int32_t>(trip.count) - 1);
            const Seconds planned = trip.start + number * trip.headway;
            const Date middle = named.start_date.value_or(std::chrono::floor<Date::duration>(likely - start));
            const Date::duration reach{named.start_date ? 0 : 1};
            for (Date day = middle - reach; day <= middle + reach; day += Date::duration{1}) {
                const Time start_of_day = index_.start_of_day(index_.line_of(id), day);
                const std::chrono::seconds gap =
                    named.start_date ? std::chrono::seconds{} : abs(start_of_day + start - likely);
                const bool runs = timetable_.runs_on(trip.service, day) && gap < std::chrono::hours{12};
                const std::tuple distance{abs(start - planned), !runs, gap};
                if (best && distance >= least) continue;
                least = distance;
                best = run_of(id, day, start);
                if (abs(start - planned) <= trip.headway) best->replaces = start_of_day + planned;
            }
        }
        return best;
    }

    std::optional<RunUpdate> copy_of(TripId trip) const {
        if (!update_.copy.start_date || !update_.copy.start_time) return std::nullopt;
        RunUpdate run = run_of(trip, *update_.copy.start_date, *update_.copy.start_time);
        if (!update_.copy.trip_id.empty()) run.trip_id = update_.copy.trip_id;
        return run;
    }

    void change_call(const StopTimeUpdate& own, Call& call) const {
        const std::string_view named = own.assigned_stop_id.empty() ? own.stop_id : own.assigned_stop_id;
        if (!named.empty() && named != timetable_.text(timetable_.stops[call.stop].id)) {
            const StopId stop = index_.stop(named);
            if (stop.valid() && stop != timetable_.stops[call.stop].station) call.stop = stop;
        }
        const bool stops = own.relationship != StopTimeUpdate::Relationship::skipped;
        call.may_board = stops && own.may_board.value_or(call.may_board != 0);
        call.may_alight = stops && own.may_alight.value_or(call.may_alight != 0);
    }

    /// Gives a run of the timetable its calls and its times.
    void predict(RunUpdate& run) const {
        const std::span<const Call> calls = timetable_.calls[timetable_.pattern_of(run.trip)];
        const std::span<const CallTimes> timing = timetable_.timings[timetable_.trip(run.trip).timing];
        run.calls.assign(calls.begin(), calls.end());
        run.planned.assign(timing.begin(), timing.end());
        run.is_skipped.resize(calls.size());
        const auto delay_of = [&](const StopTimeEvent& event, Seconds planned) {
            const std::optional<Seconds> time = since(run.start, event.time);
            return time ? *time - planned : event.delay;
        };
        const std::vector<const StopTimeUpdate*> updates = updates_by_call(run.trip);
        std::vector<BothTimes> is_told(calls.size());
        Seconds delay = update_.delay.value_or(Seconds{});
        for (std::size_t i = 0; i < calls.size(); ++i) {
            Seconds on_arrival = delay;
            if (const StopTimeUpdate* own = updates[i]) {
                change_call(*own, run.calls[i]);
                run.is_skipped[i] = own->relationship == StopTimeUpdate::Relationship::skipped;
                if (own->relationship == StopTimeUpdate::Relationship::no_data) {
                    on_arrival = delay = {};
                } else if (!run.is_skipped[i]) {
                    const std::optional<Seconds> arriving = delay_of(own->arrival, timing[i].arrival);
                    const std::optional<Seconds> leaving = delay_of(own->departure, timing[i].departure);
                    on_arrival = arriving.value_or(leaving.value_or(delay));
                    delay = leaving.value_or(on_arrival);
                    is_told[i] = {arriving.has_value(), leaving.has_value()};
                }
            }
            run.expected.push_back({timing[i].arrival + on_arrival, timing[i].departure + delay});
        }
        put_in_order(run.expected, is_told);
    }

    struct BothTimes {
        bool arrival = false;
        bool departure = false;
    };

    /// A time that the update tells goes before one that was carried over, and an earlier call's before a later one's.
    static void put_in_order(std::span<CallTimes> times, std::span<const BothTimes> is_told) {
        Seconds next_told = kNever;
        for (std::size_t i = times.size(); i-- > 0;) {
            is_told[i].departure ? next_told = times[i].departure
                                 : times[i].departure = std::min(times[i].departure, next_told);
            is_told[i].arrival ? next_told = times[i].arrival
                               : times[i].arrival = std::min(times[i].arrival, next_told);
        }
        Seconds latest = -kNever;
        for (CallTimes& own : times) {
            for (Seconds* time : {&own.arrival, &own.departure}) latest = *time = std::max(*time, latest);
        }
    }

    /// For a run that follows no trip of the timetable.
    std::optional<RunUpdate> with_own_calls(RunUpdate run) const {
        for (const StopTimeUpdate& own : update_.calls) {
            const StopId stop = index_.stop(own.stop_id.empty() ? own.assigned_stop_id : own.stop_id);
            const std::optional<Time> first = own.arrival.time ? own.arrival.time : own.departure.time;
            if (run.calls.empty() && first) run.start = *first;
            const std::optional<Seconds> arrival = since(run.start, first);
            if (!stop.valid() || !arrival) continue;
            change_call(own, run.calls.emplace_back(Call{stop}));
            const Seconds departure = since(run.start, own.departure.time).value_or(*arrival);
            run.expected.push_back({*arrival, departure});
            run.planned.push_back({since(run.start, own.arrival.scheduled_time).value_or(*arrival),
                                   since(run.start, own.departure.scheduled_time).value_or(departure)});
            run.is_skipped.push_back(own.relationship == StopTimeUpdate::Relationship::skipped);
        }
        if (run.calls.size() < 2) return std::nullopt;
        put_in_order(run.expected, std::vector(run.calls.size(), BothTimes{true, true}));
        if (!run.line.valid()) run.line = line_between(run.calls.front().stop, run.calls.back().stop);
        if (!run.trip.valid()) {
            run.day = update_.trip.start_date.value_or(std::chrono::floor<Date::duration>(run.start));
            run.trip_id = update_.trip.trip_id;
            run.headsign = update_.headsign;
            run.wheelchair = update_.wheelchair;
        }
        return run.line.valid() ? std::optional{std::move(run)} : std::nullopt;
    }

    /// Some feeds add trips without saying of which line.
    LineId line_between(StopId from, StopId to) const {
        for (const PatternId pattern : timetable_.calls.ids()) {
            const std::span<const Call> calls = timetable_.calls[pattern];
            if (std::ranges::find(std::ranges::find(calls, from, &Call::stop), calls.end(), to, &Call::stop) !=
                calls.end())
                return timetable_.line_of[pattern];
        }
        return {};
    }

    FeedIndex& index_;
    const Timetable& timetable_;
    const message::TripUpdate& update_;
    Time now_;
};

}  // namespace

std::optional<RunUpdate> resolve_update(FeedIndex& index, const message::TripUpdate& update, Time now) {
    return UpdateResolver{index, update, now}.resolve();
}

}  // namespace chemin::transit
