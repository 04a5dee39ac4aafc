#pragma once

#include "graph/graph.hpp"
#include "graph/realtime.hpp"

// What searches by public transport find.
namespace chemin::transit {

using DoorId = Id<struct DoorTag>;

/// A journey ends at most this long after it may begin.
inline constexpr Seconds kLongestJourney{24 * 3600};
inline constexpr Seconds kLongestWindow{6 * 3600};

/// One vehicle on one day. It refers to the timetable, and to its update if it has one.
struct Run {
    LineId line;
    TripId trip;  ///< Invalid if only an update has it.
    Date day;
    bool is_planned;  ///< Whether it is the trip itself, and not a copy at another time.
    Time start;
    std::span<const Call> calls;
    const CallTimes* times;  ///< For each call, from `start`.
    const RunUpdate* update = nullptr;

    Time arrival(std::size_t call) const { return start + times[call].arrival; }
    Time departure(std::size_t call) const { return start + times[call].departure; }
    const CallTimes& planned(std::size_t call) const { return update != nullptr ? update->planned[call] : times[call]; }
    Vehicles vehicles(const Timetable& timetable) const {
        return {line, trip.valid() ? timetable.trip(trip).id : TextId{}};
    }
};

/// A run between two of its calls.
struct Ride {
    Run run;
    std::size_t board;
    std::size_t alight;
    bool stays_seated = false;  ///< From the ride before.

    StopId from() const { return run.calls[board].stop; }
    StopId to() const { return run.calls[alight].stop; }
    Time departure() const { return run.departure(board); }
    Time arrival() const { return run.arrival(alight); }
};

/// The way between somewhere and a stop.
struct Walk {
    StopId stop{};
    Seconds time{};
    DoorId door{};        ///< Of the stop, if the way passes one.
    DoorId other_door{};  ///< Likewise, if it is between two stops.
    bool is_on_streets = false;
    Seconds inside{};  ///< Of stations, between those doors and their stops, at the profile's speed.
    float price = 0;
};

inline std::size_t count_boardings(std::span<const Ride> rides) {
    return std::ranges::count(rides, false, &Ride::stays_seated);
}

inline std::size_t count_transfers(std::span<const Ride> rides) {
    return std::max<std::size_t>(count_boardings(rides), 1) - 1;
}

/// The rides of a journey in the order of time, of which there is at least one.
struct Itinerary {
    Walk first_walk{};
    std::vector<Ride> rides{};
    Walk last_walk{};

    Time departure() const { return rides.front().departure() - first_walk.time; }
    Time arrival() const { return rides.back().arrival() + last_walk.time; }
};

/// Turns rides that are traced back from the end of a search, each `stays_seated` from the one that the search took
/// before it, into those of an itinerary.
inline void put_in_order_of_time(std::vector<Ride>& traced, Direction direction) {
    if (direction == Direction::forward) return void(std::ranges::reverse(traced));
    bool is_seated = false;
    for (Ride& ride : traced) std::swap(is_seated, ride.stays_seated);
}

}  // namespace chemin::transit
