#pragma once

#include <map>
#include <unordered_map>

#include "graph/timetable.hpp"
#include "import/places/text_pool.hpp"

namespace chemin::transit {

/// Where a trip is in a draft, until all patterns are complete and it has a `TripId`.
struct TripSlot {
    PatternId pattern{};
    std::uint32_t index = 0;
};

/// A timetable while feeds are added to it.
struct TimetableDraft {
    struct Link {
        TripSlot from;
        TripSlot to;
        bool stays_seated;
        bool is_named;
    };

    struct Rule {
        StopId from;
        StopId to;
        Vehicles from_vehicles;
        Vehicles to_vehicles;
        Seconds time;
        int rank;  ///< The highest that fits holds.
    };

    TextId text(std::string_view words) { return texts.add(std::string{words}); }
    /// Invalid for an empty one.
    TextId text_if_any(std::string_view words) { return words.empty() ? TextId{} : text(words); }

    Timetable finish() &&;

    TextPool<TextId> texts;
    std::vector<Feed> feeds;
    IdVector<StopId, Stop> stops;
    IdVector<StopId, StopDetails> stop_details;
    std::map<std::pair<StopId, StopId>, Seconds> transfers;
    std::vector<Rule> specific_transfers;
    IdVector<EntranceId, Entrance> entrances;
    std::vector<std::pair<StopId, Doorway>> doorways;
    std::vector<std::pair<StopId, Passage>> passages;

    IdVector<LineId, Line> lines;
    IdVector<LineId, LineDetails> line_details;
    IdVector<PatternId, LineId> line_of;
    IdVector<PatternId, std::vector<Call>> calls;
    IdVector<PatternId, std::vector<Trip>> trips;
    IdVector<PatternId, std::vector<TripDetails>> trip_details;
    std::map<std::vector<CallTimes>, TimingId> timings;
    std::map<std::vector<std::uint32_t>, SequenceId> sequences;
    std::vector<Link> links;
    std::vector<Coordinate> shape_points;
    Seconds latest_arrival{};

    IdVector<ServiceId, Calendar> calendars;
    IdVector<ServiceId, std::map<Date, bool>> exceptions;

    std::vector<std::pair<StopId, TextId>> fare_areas;
    std::vector<Fares> fares;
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

/// A trip of trips.txt, as other files refer to it.
struct KnownTrip {
    Vehicles vehicles;
    TextId block{};
    TripSlot slot{};  ///< It has no pattern unless the trip runs just once a day.
    Seconds start{};
    Seconds end{};
};

struct FeedReferences {
    /// A station's platforms, and any other stop itself.
    std::vector<StopId> meant_by(StopId stop) const {
        const auto found = platforms.find(stop);
        return found != platforms.end() ? found->second : std::vector{stop};
    }

    FeedIds<StopId> stops;
    std::map<StopId, std::vector<StopId>> platforms;
    FeedIds<LineId> lines;
    FeedIds<ServiceId> services;
    FeedIds<std::size_t> trip_indexes;
    std::vector<KnownTrip> trips;
};

}  // namespace chemin::transit
