#include "import/gtfs/trips.hpp"

#include <fmt/core.h>

#include "import/gtfs/shapes.hpp"
#include "import/gtfs/stops.hpp"
#include "import/gtfs/values.hpp"
#include "support/text.hpp"

namespace chemin::transit {
namespace {

constexpr Seconds kUntimed{-1};
constexpr Seconds kOneDay{86'400};
/// Of all trips of a feed, as if they ran on one day. A large country has a tenth of it.
constexpr std::uint64_t kMostCalls = 400'000'000;

struct ListedCall {
    std::uint32_t sequence;
    std::uint32_t line;
    Call call;
    CallTimes times;
    float along;  ///< Its `shape_dist_traveled`, or NaN.

    bool is_timed() const { return times.arrival != kUntimed; }
};

struct ListedTrip {
    Trip trip;
    TripDetails details;
    ShapeId shape;
    std::size_t row;
    std::vector<ListedCall> calls{};
    std::vector<Trip> repeats{};  ///< From frequencies.txt.
};

class TripReader {
public:
    TripReader(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft)
        : files_{files}, ids_{ids}, draft_{draft}, shapes_{files}, no_text_{draft.text("")} {}

    void read() && {
        files_.read_required("trips.txt", {"route_id", "service_id", "trip_id"},
                             [&](const FeedRow& row) { add_trip(row); });
        files_.read_required("stop_times.txt", {"trip_id", "stop_id", "stop_sequence"},
                             [&](const FeedRow& row) { add_call(row); });
        files_.read("frequencies.txt", {"trip_id", "start_time", "end_time", "headway_secs"},
                    [&](const FeedRow& row) { add_frequency(row); });
        for (std::size_t i = 0; i < trips_.size(); ++i) {
            ListedTrip& trip = trips_[i];
            put_in_order(trip.calls);
            if (trip.calls.size() < 2) {
                note_fault(files_.summary(), "trips.txt", kTooFewCalls, trip.row);
                continue;
            }
            // Its own times are only a template.
            if (trip.details.has_headway != 0 && trip.repeats.empty()) continue;
            store(trip, ids_.trips[i]);
            trip.calls = {};
        }
    }

private:
    void add_trip(const FeedRow& row) {
        const LineId* line = ids_.lines.find(row["route_id"]);
        const ServiceId* service = ids_.services.find(row["service_id"]);
        if (line == nullptr) return row.note("names an unknown route");
        if (service == nullptr) return row.note("names an unknown service");
        if (!ids_.trip_indexes.add(row["trip_id"], trips_.size())) return row.note(kRepeatsAnId);
        const ShapeId shape = shapes_.find(row["shape_id"]);
        if (!shape.valid() && !row["shape_id"].empty()) row.note("names an unknown shape, and is drawn straight");
        const TextId id = draft_.text(row["trip_id"]);
        const TripDetails details{.direction = static_cast<std::uint8_t>(
                                      parse_code(row["direction_id"], 1).value_or(TripDetails::kNoDirection)),
                                  .wheelchair = parse_allowed(row["wheelchair_accessible"]),
                                  .bikes = parse_allowed(row["bikes_allowed"])};
        trips_.push_back({{id, draft_.text(row["trip_headsign"]), *service, {}, {}}, details, shape, row.line()});
        ids_.trips.push_back({{*line, id}, draft_.text_if_any(row["block_id"])});
    }

    void add_call(const FeedRow& row) {
        const std::size_t* trip = ids_.trip_indexes.find(row["trip_id"]);
        const StopId* stop = ids_.stops.find(row["stop_id"]);
        const std::optional<std::uint32_t> sequence = parse_code(row["stop_sequence"]);
        if (trip == nullptr) return row.note("names an unknown trip");
        if (row["arrival_time"].empty() && row["departure_time"].empty() &&
            !(row["start_pickup_drop_off_window"].empty() && row["end_pickup_drop_off_window"].empty()))
            return row.note("is a call on demand, which is left out");
        if (stop == nullptr) return row.note("names an unknown stop");
        if (!sequence) return row.note("has no valid stop_sequence");
        const std::optional<Seconds> arrival = parse_service_time(row["arrival_time"]);
        const std::optional<Seconds> departure = parse_service_time(row["departure_time"]);
        if ((!arrival && !row["arrival_time"].empty()) || (!departure && !row["departure_time"].empty()))
            return row.note("has no valid time");
        const Call call{.stop = *stop,
                        .headsign = row["stop_headsign"].empty() ? no_text_ : draft_.text(row["stop_headsign"]),
                        .may_board = parse_code(row["pickup_type"]) != 1U,
                        .may_alight = parse_code(row["drop_off_type"]) != 1U};
        trips_[*trip].calls.push_back(
            {*sequence,
             static_cast<std::uint32_t>(row.line()),
             call,
             {arrival.value_or(departure.value_or(kUntimed)), departure.value_or(arrival.value_or(kUntimed))},
             parse_number<float>(row["shape_dist_traveled"]).value_or(NAN)});
    }

    /// A headway without exact times is read as one with.
    void add_frequency(const FeedRow& row) {
        const std::size_t* index = ids_.trip_indexes.find(row["trip_id"]);
        const std::optional<Seconds> start = parse_service_time(row["start_time"]);
        std::optional<Seconds> end = parse_service_time(row["end_time"]);
        const Seconds headway{parse_code(row["headway_secs"], kNever.count()).value_or(0)};
        if (index == nullptr) return row.note("names an unknown trip");
        trips_[*index].details.has_headway = 1;
        if (start && end && *end < *start) *end += kOneDay;
        if (!start || !end || *end < *start || headway <= Seconds{}) return row.note("has no valid times or headway");
        Trip& repeated = trips_[*index].repeats.emplace_back(trips_[*index].trip);
        repeated.start = *start;
        repeated.headway = std::min(headway, 7 * kOneDay);
        repeated.count = static_cast<std::uint32_t>((*end - *start + repeated.headway - Seconds{1}) / repeated.headway);
    }

    /// Sorts them, drops those that no time can be found for, and makes the times rise.
    void put_in_order(std::vector<ListedCall>& calls) const {
        const auto note = [&](const ListedCall& call, std::string_view reason) {
            note_fault(files_.summary(), "stop_times.txt", reason, call.line);
        };
        std::ranges::stable_sort(calls, {}, &ListedCall::sequence);
        std::vector<ListedCall> kept;
        Seconds latest{};
        for (ListedCall call : calls) {
            if (!kept.empty() && kept.back().sequence == call.sequence && kept.back().call.stop == call.call.stop) {
                note(call, "repeats a stop_sequence");
                continue;
            }
            for (Seconds* time : {&call.times.arrival, &call.times.departure}) {
                if (*time == kUntimed) continue;
                // Some agencies begin again at 00:00.
                if (*time + kOneDay / 2 < latest) *time += kOneDay;
                if (*time < latest) note(call, "goes back in time, and gets the time before");
                latest = *time = std::max(*time, latest);
            }
            call.is_timed() || !kept.empty() ? kept.push_back(call)
                                             : note(call, "begins or ends a trip without a time");
        }
        for (; !kept.empty() && !kept.back().is_timed(); kept.pop_back())
            note(kept.back(), "begins or ends a trip without a time");
        calls = std::move(kept);
    }

    /// By the feed's distances where it gives all, and otherwise by those between the stops.
    void interpolate(std::vector<ListedCall>& calls) const {
        if (std::ranges::all_of(calls, &ListedCall::is_timed)) return;
        const bool has_distances =
            std::ranges::none_of(calls, [](const ListedCall& call) { return std::isnan(call.along); }) &&
            std::ranges::is_sorted(calls, {}, &ListedCall::along) && calls.back().along > calls.front().along;
        std::vector<double> along{0};
        for (std::size_t i = 1; i < calls.size(); ++i) {
            const auto place = [&](std::size_t index) { return draft_.stops[calls[index].call.stop].location; };
            along.push_back(along.back() + (has_distances ? double{calls[i].along} - calls[i - 1].along
                                                          : metres_between(place(i - 1), place(i))));
        }
        for (std::size_t timed = 0, next = 1; next < calls.size(); ++next) {
            if (!calls[next].is_timed()) continue;
            const Seconds start = calls[timed].times.departure;
            const double pace = along[next] > along[timed]
                                    ? (calls[next].times.arrival - start).count() / (along[next] - along[timed])
                                    : 0;
            for (std::size_t i = timed + 1; i < next; ++i)
                calls[i].times.arrival = calls[i].times.departure =
                    start + Seconds{std::lrint(pace * (along[i] - along[timed]))};
            timed = next;
        }
    }

    void store(ListedTrip& listed, KnownTrip& known) {
        std::vector<Call> calls;
        std::ranges::transform(listed.calls, std::back_inserter(calls), &ListedCall::call);
        place_stops(calls, draft_);
        interpolate(listed.calls);
        const Seconds start = listed.calls.front().times.departure;
        std::vector<CallTimes> timing;
        std::vector<std::uint32_t> sequences;
        for (const ListedCall& call : listed.calls) {
            timing.push_back({call.times.arrival - start, call.times.departure - start});
            sequences.push_back(call.sequence);
        }
        const LineId line = known.vehicles.line;
        const auto [pattern, is_new] = patterns_.try_emplace({line, listed.shape, calls}, draft_.calls.size());
        if (is_new) {
            if (listed.shape.valid() && !shapes_.attach(listed.shape, calls, draft_))
                note_fault(files_.summary(), "trips.txt", "has a shape that misses its stops, and is drawn straight",
                           listed.row);
            draft_.line_of.push_back(line);
            draft_.calls.push_back(std::move(calls));
            draft_.trips.emplace_back();
            draft_.trip_details.emplace_back();
        }
        listed.trip.start = start;
        listed.details.sequences = draft_.sequences.try_emplace(sequences, draft_.sequences.size()).first->second;
        if (listed.repeats.empty()) {
            listed.repeats.push_back(listed.trip);
            known.slot = {pattern->second, static_cast<std::uint32_t>(draft_.trips[pattern->second].size())};
            known.start = start;
            known.end = listed.calls.back().times.arrival;
        }
        for (Trip trip : listed.repeats) {
            trip.timing = draft_.timings.try_emplace(timing, draft_.timings.size()).first->second;
            draft_.latest_arrival =
                std::max(draft_.latest_arrival,
                         trip.start + trip.headway * static_cast<std::int32_t>(trip.count) + timing.back().arrival);
            draft_.trips[pattern->second].push_back(trip);
            draft_.trip_details[pattern->second].push_back(listed.details);
            call_count_ += trip.count * timing.size();
        }
        if (call_count_ > kMostCalls)
            files_.refuse(fmt::format("its trips make more than the limit of {} calls", kMostCalls));
        ++files_.summary().trips;
    }

    const FeedFiles& files_;
    FeedReferences& ids_;
    TimetableDraft& draft_;
    Shapes shapes_;
    TextId no_text_;
    std::vector<ListedTrip> trips_;
    std::map<std::tuple<LineId, ShapeId, std::vector<Call>>, PatternId> patterns_;
    std::uint64_t call_count_ = 0;
};

}  // namespace

void read_trips(const FeedFiles& files, FeedReferences& ids, TimetableDraft& draft) {
    TripReader{files, ids, draft}.read();
}

}  // namespace chemin::transit
