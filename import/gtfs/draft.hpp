#pragma once

#include <map>
#include <unordered_map>

#include "graph/timetable.hpp"
#include "import/places/text_pool.hpp"

namespace chemin::transit {

/// A timetable while feeds are added to it.
struct TimetableDraft {
    TextId text(std::string_view words) { return texts.add(std::string{words}); }

    Timetable finish() &&;

    TextPool<TextId> texts;
    std::vector<Feed> feeds;
    IdVector<StopId, Stop> stops;
    std::map<std::pair<StopId, StopId>, Seconds> transfers;
    IdVector<LineId, Line> lines;
    IdVector<PatternId, LineId> line_of;
    IdVector<PatternId, std::vector<Call>> calls;
    IdVector<PatternId, std::vector<Trip>> trips;
    std::map<std::vector<CallTimes>, TimingId> timings;
    IdVector<ServiceId, Calendar> calendars;
    IdVector<ServiceId, std::map<Date, bool>> exceptions;
    std::vector<Coordinate> shape_points;
    Seconds latest_arrival{};
};

/// What one feed's ids stand for.
template <class T>
class FeedIds {
public:
    /// False if the id is taken.
    bool add(std::string_view id, T value) { return values_.try_emplace(std::string{id}, std::move(value)).second; }

    /// Null for an unknown id.
    T* find(std::string_view id) {
        const auto found = values_.find(std::string{id});
        return found == values_.end() ? nullptr : &found->second;
    }

private:
    std::unordered_map<std::string, T> values_;
};

struct FeedReferences {
    FeedIds<StopId> stops;
    FeedIds<LineId> lines;
    FeedIds<ServiceId> services;
};

}  // namespace chemin::transit
