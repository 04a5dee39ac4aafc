#include "import/gtfs/draft.hpp"

namespace chemin::transit {
namespace {

template <class T, class I>
Lists<T, I> stored_lists(const IdVector<I, std::vector<T>>& lists) {
    return Lists<T, I>::group(lists.size(), [&](auto emit) {
        for (const I id : lists.ids()) {
            for (const T& item : lists[id]) emit(id, item);
        }
    });
}

template <class T, class I>
Lists<T, I> stored_lists(const std::map<std::vector<T>, I>& numbered) {
    return Lists<T, I>::group(numbered.size(), [&](auto emit) {
        for (const auto& [items, id] : numbered) {
            for (const T& item : items) emit(id, item);
        }
    });
}

template <class T>
Lists<T, StopId> lists_by_stop(const std::vector<std::pair<StopId, T>>& items, std::size_t stop_count) {
    return Lists<T, StopId>::group(stop_count, [&](auto emit) {
        for (const auto& [stop, item] : items) emit(stop, item);
    });
}

template <class I>
std::vector<I> sorted_by_text(std::size_t count, auto text_of) {
    std::vector<I> ids;
    for (const I id : IdRange<I>{count}) ids.push_back(id);
    std::ranges::stable_sort(ids, {}, text_of);
    return ids;
}

TimetableDetails details_of(TimetableDraft& draft, const Timetable& timetable) {
    const std::size_t stop_count = timetable.stops.size();
    const std::size_t trip_count = timetable.trips.items.size();
    const auto id_of = [&](TripSlot slot) { return TripId{timetable.trips.first[slot.pattern.value] + slot.index}; };
    std::ranges::stable_sort(draft.specific_transfers, std::greater{}, &TimetableDraft::Rule::rank);
    const auto transfers_at = [&](bool is_start) {
        return Lists<SpecificTransfer, StopId>::group(stop_count, [&](auto emit) {
            for (const auto& [from, to, from_vehicles, to_vehicles, time, rank] : draft.specific_transfers) {
                is_start ? emit(from, SpecificTransfer{to, from_vehicles, to_vehicles, time})
                         : emit(to, SpecificTransfer{from, to_vehicles, from_vehicles, time});
            }
        });
    };
    const auto continuations = Lists<Continuation, TripId>::group(trip_count, [&](auto emit) {
        for (const auto& [from, to, stays_seated, is_named] : draft.links)
            emit(id_of(from), Continuation{id_of(to), stays_seated, is_named});
    });
    const Array<TripDetails> trips = stored_lists(draft.trip_details).items;
    return {.stops = std::move(draft.stop_details),
            .lines = std::move(draft.line_details),
            .trips = std::vector(trips.begin(), trips.end()),
            .trips_by_id = sorted_by_text<TripId>(trip_count,
                                                  [&](TripId trip) { return timetable.text(timetable.trip(trip).id); }),
            .sequences = stored_lists(draft.sequences),
            .continuations = continuations,
            .entrances = std::move(draft.entrances),
            .doorways = lists_by_stop(draft.doorways, stop_count),
            .passages = lists_by_stop(draft.passages, stop_count),
            .transfers_from = transfers_at(true),
            .transfers_to = transfers_at(false),
            .fare_areas = lists_by_stop(draft.fare_areas, stop_count),
            .fares = std::move(draft.fares)};
}

}  // namespace

Timetable TimetableDraft::finish() && {
    const auto transfers_at = [&](bool is_start) {
        return Lists<Transfer, StopId>::group(stops.size(), [&](auto emit) {
            for (const auto& [ends, time] : transfers)
                emit(is_start ? ends.first : ends.second, Transfer{is_start ? ends.second : ends.first, time});
        });
    };
    Timetable timetable{.transfers_from = transfers_at(true), .transfers_to = transfers_at(false)};
    timetable.timings = stored_lists(timings);
    timetable.exceptions = Lists<CalendarException, ServiceId>::group(exceptions.size(), [&](auto emit) {
        for (const ServiceId service : exceptions.ids()) {
            for (const auto& [day, runs] : exceptions[service]) emit(service, CalendarException{day, runs ? 1U : 0U});
        }
    });
    timetable.texts = stored_texts<TextId>(texts.texts());
    timetable.feeds = std::move(feeds);
    timetable.stops_by_id =
        sorted_by_text<StopId>(stops.size(), [&](StopId stop) { return timetable.text(stops[stop].id); });
    timetable.stops = std::move(stops);
    timetable.lines = std::move(lines);
    timetable.line_of = std::move(line_of);
    timetable.calls = stored_lists(calls);
    timetable.trips = stored_lists(trips);
    timetable.calendars = std::move(calendars);
    timetable.shape_points = PackedArray<Coordinate>{Array<Coordinate>{std::move(shape_points)}}.packed();
    timetable.latest_arrival = latest_arrival;
    timetable.details = details_of(*this, timetable);
    return timetable;
}

}  // namespace chemin::transit
