#pragma once

#include "graph/fares.hpp"
#include "graph/geo.hpp"

namespace chemin::transit {

/// As GTFS numbers them.
enum class Allowed : std::uint8_t { unknown, yes, no };

struct StopDetails {
    TextId zone{};
    Allowed wheelchair{};
    std::uint8_t has_own_place = 1;  ///< If not, its location is a guess from its neighbours.
    std::uint8_t has_pathways = 0;
    std::uint8_t uses_entrances = 0;  ///< If not, one steps right onto the street.
};

struct LineDetails {
    FeedId feed{};
    TextId agency_id{};
    TextId network{};
};

struct TripDetails {
    static constexpr std::uint8_t kNoDirection = 2;

    SequenceId sequences{};
    std::uint8_t direction = kNoDirection;
    Allowed wheelchair{};
    Allowed bikes{};
    std::uint8_t has_headway = 0;
};

struct Entrance {
    Coordinate location;
    TextId name;
};

/// Of a way within a station. Either is `kNever` if there is none.
struct InnerTime {
    Seconds on_foot = kNever;
    Seconds in_wheelchair = kNever;

    Seconds operator()(bool has_wheelchair) const { return has_wheelchair ? in_wheelchair : on_foot; }
};

/// Between a platform and an entrance.
struct Doorway {
    EntranceId entrance;
    InnerTime out;
    InnerTime in;
};

/// Between a platform and another, by pathways.
struct Passage {
    StopId other;
    InnerTime there;
    InnerTime back;
};

/// Whom a rule for a change is for, on one side. A trip comes with its line.
struct Vehicles {
    LineId line{};
    TextId trip{};

    bool include(Vehicles other) const {
        return trip.valid() ? trip == other.trip : !line.valid() || line == other.line;
    }
    auto operator<=>(const Vehicles&) const = default;
};

/// A `Transfer` for only some lines or trips.
struct SpecificTransfer {
    StopId other;
    Vehicles here;
    Vehicles there;
    Seconds time;
};

/// A trip that the vehicle may run next.
struct Continuation {
    TripId next;
    std::uint16_t stays_seated;
    /// If so, it holds on each day on which that trip runs. Of the others, only the first that runs does.
    std::uint16_t is_named;
};

/// What a timetable has beyond its times. All but `entrances` have an element for each of the timetable's own ids.
struct TimetableDetails {
    Array<StopDetails, StopId> stops;
    Array<LineDetails, LineId> lines;
    Array<TripDetails, TripId> trips;
    Array<TripId> trips_by_id;
    Lists<std::uint32_t, SequenceId> sequences;
    Lists<Continuation, TripId> continuations;
    Array<Entrance, EntranceId> entrances;
    Lists<Doorway, StopId> doorways;
    Lists<Passage, StopId> passages;
    Lists<SpecificTransfer, StopId> transfers_from;  ///< Both have the most specific first.
    Lists<SpecificTransfer, StopId> transfers_to;
    Lists<TextId, StopId> fare_areas;
    std::vector<Fares> fares;

    static void fields(auto& self, auto visit) {
        visit("stops", self.stops);
        visit("lines", self.lines);
        visit("trips", self.trips);
        visit("trips_by_id", self.trips_by_id);
        visit("sequences", self.sequences);
        visit("continuations", self.continuations);
        visit("entrances", self.entrances);
        visit("doorways", self.doorways);
        visit("passages", self.passages);
        visit("transfers_from", self.transfers_from);
        visit("transfers_to", self.transfers_to);
        visit("fare_areas", self.fare_areas);
        visit("fares", self.fares);
    }
};

}  // namespace chemin::transit
