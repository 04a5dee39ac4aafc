#pragma once

#include <string>

#include "graph/timetable.hpp"

// What GTFS-Realtime says, in the ids of one timetable.
namespace chemin::transit {

/// A run that differs from the timetable, or is not in it.
struct RunUpdate {
    LineId line;
    TripId trip{};  ///< That it follows or copies, if any.
    Date day{};
    Time start{};                    ///< From which its times count.
    std::optional<Time> replaces{};  ///< The start of the run of `trip` that is gone.
    std::string trip_id{};
    std::string headsign{};
    Allowed wheelchair{};
    // For each call. All are empty if it is cancelled.
    std::vector<Call> calls{};
    std::vector<CallTimes> planned{};
    std::vector<CallTimes> expected{};
    std::vector<bool> is_skipped{};
};

struct Alert {
    /// A text in several languages: each tag, which may be empty, with its words.
    using Translations = std::vector<std::pair<std::string, std::string>>;

    /// All that it gives must fit.
    struct Subject {
        std::string agency_id{};
        std::string trip_id{};
        std::optional<Date> day{};
        std::optional<Seconds> start{};
        LineId line{};
        StopId stop{};
        std::optional<std::uint32_t> line_type{};
        std::optional<std::uint32_t> direction{};
    };

    std::vector<std::pair<Time, Time>> periods{};  ///< Without any, it is always active.
    std::vector<Subject> subjects{};
    Translations header{};
    Translations description{};
    Translations url{};
    std::string_view cause{};
    std::string_view effect{};
    std::string_view severity{};
};

/// One message.
struct Realtime {
    FeedId feed;
    std::optional<Time> timestamp{};
    bool has_trips = false;  ///< Whether it takes the place of the feed's trip updates, even with none that fit.
    bool has_alerts = false;
    std::vector<RunUpdate> runs{};  ///< Sorted by line.
    std::vector<Alert> alerts{};
    std::size_t unknown_trips = 0;
};

}  // namespace chemin::transit
