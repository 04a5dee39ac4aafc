#include "import/gtfs/feed_index.hpp"

#include "support/sorted.hpp"

namespace chemin::transit {

FeedIndex::FeedIndex(const Timetable& timetable, FeedId feed) : timetable_{timetable}, feed_{feed} {
    const Array<LineDetails, LineId>& all = timetable.details->lines;
    for (const LineDetails& own : equal_range_by(all, feed, &LineDetails::feed)) {
        const LineId line{&own - all.begin()};
        lines_.emplace(timetable.text(timetable.lines[line].id), line);
    }
}

StopId FeedIndex::stop(std::string_view id) const {
    for (const StopId stop : timetable_.stops_named(id)) {
        if (timetable_.stops[stop].feed == feed_) return stop;
    }
    return {};
}

LineId FeedIndex::line(std::string_view id) const {
    const auto found = lines_.find(id);
    return found != lines_.end() ? found->second : LineId{};
}

std::vector<TripId> FeedIndex::trips(std::string_view id) const {
    const auto id_of = [&](TripId trip) { return timetable_.text(timetable_.trip(trip).id); };
    std::vector<TripId> found;
    for (const TripId trip : equal_range_by(timetable_.details->trips_by_id, id, id_of)) {
        if (timetable_.details->lines[line_of(trip)].feed == feed_) found.push_back(trip);
    }
    return found;
}

Time FeedIndex::start_of_day(LineId line, Date day) {
    const auto [entry, is_new] = starts_of_days_.try_emplace({timetable_.lines[line].time_zone, day});
    if (is_new) entry->second = start_of_service_day(timetable_.zone_of(line), day);
    return entry->second;
}

}  // namespace chemin::transit
