#pragma once

#include <map>

#include "graph/timetable.hpp"

namespace chemin::transit {

/// Finds what the ids of one feed stand for in a timetable with details, which must outlive it. Each id that the feed
/// lacks gives an invalid one.
class FeedIndex {
public:
    FeedIndex(const Timetable& timetable, FeedId feed);

    const Timetable& timetable() const { return timetable_; }
    FeedId feed() const { return feed_; }

    StopId stop(std::string_view id) const;
    LineId line(std::string_view id) const;
    /// One for each of its rows in frequencies.txt, or else just one.
    std::vector<TripId> trips(std::string_view id) const;

    LineId line_of(TripId trip) const { return timetable_.line_of[timetable_.pattern_of(trip)]; }
    Time start_of_day(LineId line, Date day);

private:
    const Timetable& timetable_;
    FeedId feed_;
    std::map<std::string_view, LineId> lines_;
    std::map<std::pair<TextId, Date>, Time> starts_of_days_;  ///< By time zone.
};

}  // namespace chemin::transit
