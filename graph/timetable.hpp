#pragma once

#include <chrono>
#include <string_view>

#include "graph/geo.hpp"
#include "graph/packed_array.hpp"

namespace chemin::transit {

using FeedId = Id<struct FeedTag>;
using StopId = Id<struct StopTag>;
using LineId = Id<struct LineTag>;        ///< What GTFS calls a route.
using PatternId = Id<struct PatternTag>;  ///< The trips of one line that make the same calls.
using TimingId = Id<struct TimingTag>;    ///< The times of a trip's calls, from its start. Many trips share one.
using ServiceId = Id<struct ServiceTag>;  ///< The days on which some trips run.

using Seconds = std::chrono::duration<std::int32_t>;
/// A day of the calendar.
using Date =
    std::chrono::time_point<std::chrono::system_clock, std::chrono::duration<std::int32_t, std::ratio<86'400>>>;

/// Later than any time of a search. Two of them still have a sum.
inline constexpr Seconds kNever{1'000'000'000};

struct Feed {
    TextId name;
    Date first_day;
    Date last_day;
};

/// A platform, or a station, at which no trip calls.
struct Stop {
    Coordinate location;
    FeedId feed;
    TextId id;
    TextId name;
    TextId platform;
    StopId station;
    Seconds change_time{};  ///< Between two vehicles here. `kNever` where that is forbidden.
};

/// A change between two stops that the feed has a rule for.
struct Transfer {
    static constexpr Seconds kAsWalked{-1};

    StopId other;
    Seconds time;  ///< `kNever` where it is forbidden.
};

struct Line {
    TextId id;
    TextId name;  ///< The short one, if it has one.
    TextId long_name;
    TextId agency;
    TextId time_zone;
    TextId colour;
    std::uint32_t type;  ///< GTFS's `route_type`.
};

struct Call {
    static constexpr std::uint32_t kNoShape = std::numeric_limits<std::uint32_t>::max();

    StopId stop;
    TextId headsign;                       ///< If it is not empty, it goes before the trip's.
    std::uint32_t shape_point = kNoShape;  ///< The first of `Timetable::shape_points` that comes after the stop.
    std::uint16_t may_board = 1;
    std::uint16_t may_alight = 1;

    auto operator<=>(const Call&) const = default;
};

struct CallTimes {
    Seconds arrival;
    Seconds departure;

    auto operator<=>(const CallTimes&) const = default;
};

/// It runs `count` times on each day of its service.
struct Trip {
    TextId id;
    TextId headsign;
    ServiceId service;
    TimingId timing;
    Seconds start;  ///< From noon less twelve hours, which is midnight unless the clocks change.
    Seconds headway{};
    std::uint32_t count = 1;
};

struct Calendar {
    Date first_day{};
    Date last_day{};
    std::uint32_t weekdays = 0;  ///< The lowest bit is Monday.
};

struct CalendarException {
    Date day;
    std::uint32_t runs;  ///< 0 or 1.
};

/// The public transport of a map, from any number of GTFS feeds. All profiles share it.
struct Timetable {
    Lists<char, TextId> texts;
    Array<Feed, FeedId> feeds;
    Array<Stop, StopId> stops;
    Array<StopId> stops_by_id;
    Lists<Transfer, StopId> transfers_from;  ///< Both are sorted by the other stop.
    Lists<Transfer, StopId> transfers_to;
    Array<Line, LineId> lines;
    Array<LineId, PatternId> line_of;
    Lists<Call, PatternId> calls;
    Lists<Trip, PatternId> trips;
    Lists<CallTimes, TimingId> timings;
    Array<Calendar, ServiceId> calendars;
    Lists<CalendarException, ServiceId> exceptions;  ///< Sorted.
    PackedArray<Coordinate> shape_points;
    Seconds latest_arrival{};  ///< Of all trips, from the start of their day.

    std::string_view text(TextId id) const { return {texts[id].data(), texts[id].size()}; }

    bool runs_on(ServiceId service, Date day) const {
        const auto exception = std::ranges::lower_bound(exceptions[service], day, {}, &CalendarException::day);
        if (exception != exceptions[service].end() && exception->day == day) return exception->runs != 0;
        const Calendar& calendar = calendars[service];
        const unsigned weekday = std::chrono::weekday{std::chrono::sys_days{day}}.iso_encoding() - 1;
        return day >= calendar.first_day && day <= calendar.last_day && (calendar.weekdays >> weekday & 1) != 0;
    }

    static void fields(auto& self, auto visit) {
        visit("texts", self.texts);
        visit("feeds", self.feeds);
        visit("stops", self.stops);
        visit("stops_by_id", self.stops_by_id);
        visit("transfers_from", self.transfers_from);
        visit("transfers_to", self.transfers_to);
        visit("lines", self.lines);
        visit("line_of", self.line_of);
        visit("calls", self.calls);
        visit("trips", self.trips);
        visit("timings", self.timings);
        visit("calendars", self.calendars);
        visit("exceptions", self.exceptions);
        visit("shape_points", self.shape_points);
        visit("latest_arrival", self.latest_arrival);
    }
};

/// As 2026-03-04.
std::string spell(Date day);

}  // namespace chemin::transit
