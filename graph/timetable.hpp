#pragma once

#include "graph/packed_array.hpp"
#include "graph/timetable_details.hpp"
#include "support/time_zone.hpp"

namespace chemin::transit {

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

/// A change between two stops that the feed has a rule for, or that are in one station.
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

    /// One of `kVehicleKinds`.
    std::string_view vehicle() const;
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
    Seconds latest_arrival{};                   ///< Of all trips, from the start of their day.
    std::optional<TimetableDetails> details{};  ///< Earlier maps lack them.

    /// Empty for an invalid id.
    std::string_view text(TextId id) const {
        return id.valid() ? std::string_view{texts[id].data(), texts[id].size()} : std::string_view{};
    }

    const Trip& trip(TripId id) const { return trips.items[id.value]; }
    IdRange<TripId> trips_of(PatternId id) const { return {trips.first[id.value], trips.first[id.value + 1]}; }
    PatternId pattern_of(TripId id) const {
        return PatternId{std::ranges::upper_bound(trips.first, id.value) - trips.first.begin() - 1};
    }

    StopDetails details_of(StopId id) const { return details ? details->stops[id] : StopDetails{}; }
    TripDetails details_of(TripId id) const { return details && id.valid() ? details->trips[id] : TripDetails{}; }

    /// In any letter case. Throws `Refusal` if there is none.
    FeedId feed_named(std::string_view name) const;
    /// Throws `Refusal` if the system lacks it.
    TimeZone zone_of(LineId line) const;
    /// Those with an id, of all feeds.
    std::span<const StopId> stops_named(std::string_view id) const;
    /// The station of a platform, and otherwise the stop itself.
    StopId station_of(StopId id) const { return stops[id].station.valid() ? stops[id].station : id; }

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
        visit("details1", self.details);
    }
};

/// From which the times of a day count.
Time start_of_service_day(const TimeZone& zone, Date day);

/// To walk a straight line, rounded up.
Seconds straight_time(Coordinate from, Coordinate to);

/// As 2026-03-04.
std::string spell(Date day);

}  // namespace chemin::transit
