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

}  // namespace

Timetable TimetableDraft::finish() && {
    std::vector<StopId> by_id;
    for (const StopId stop : stops.ids()) by_id.push_back(stop);
    std::ranges::stable_sort(by_id, {}, [&](StopId stop) { return texts.texts()[stops[stop].id]; });
    const auto transfers_at = [&](bool is_start) {
        return Lists<Transfer, StopId>::group(stops.size(), [&](auto emit) {
            for (const auto& [ends, time] : transfers)
                emit(is_start ? ends.first : ends.second, Transfer{is_start ? ends.second : ends.first, time});
        });
    };
    Timetable timetable{.transfers_from = transfers_at(true), .transfers_to = transfers_at(false)};
    timetable.timings = Lists<CallTimes, TimingId>::group(timings.size(), [&](auto emit) {
        for (const auto& [all, id] : timings) {
            for (const CallTimes times : all) emit(id, times);
        }
    });
    timetable.exceptions = Lists<CalendarException, ServiceId>::group(exceptions.size(), [&](auto emit) {
        for (const ServiceId service : exceptions.ids()) {
            for (const auto& [day, runs] : exceptions[service]) emit(service, CalendarException{day, runs ? 1U : 0U});
        }
    });
    timetable.texts = stored_texts<TextId>(texts.texts());
    timetable.feeds = std::move(feeds);
    timetable.stops = std::move(stops);
    timetable.stops_by_id = std::move(by_id);
    timetable.lines = std::move(lines);
    timetable.line_of = std::move(line_of);
    timetable.calls = stored_lists(calls);
    timetable.trips = stored_lists(trips);
    timetable.calendars = std::move(calendars);
    timetable.shape_points = PackedArray<Coordinate>{Array<Coordinate>{std::move(shape_points)}}.packed();
    timetable.latest_arrival = latest_arrival;
    return timetable;
}

}  // namespace chemin::transit
