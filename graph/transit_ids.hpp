#pragma once

#include <array>
#include <chrono>
#include <string_view>

#include "graph/array.hpp"

// The ids and units of public transport.
namespace chemin::transit {

using FeedId = Id<struct FeedTag>;
using StopId = Id<struct StopTag>;
using EntranceId = Id<struct EntranceTag>;
using LineId = Id<struct LineTag>;          ///< What GTFS calls a route.
using PatternId = Id<struct PatternTag>;    ///< The trips of one line that make the same calls.
using TripId = Id<struct TransitTripTag>;   ///< An index into the trips of all patterns.
using TimingId = Id<struct TimingTag>;      ///< The times of a trip's calls, from its start. Many trips share one.
using SequenceId = Id<struct SequenceTag>;  ///< Likewise, the feed's numbers of its calls.
using ServiceId = Id<struct ServiceTag>;    ///< The days on which some trips run.

using Seconds = std::chrono::duration<std::int32_t>;
using Time = std::chrono::sys_seconds;
/// A day of the calendar.
using Date =
    std::chrono::time_point<std::chrono::system_clock, std::chrono::duration<std::int32_t, std::ratio<86'400>>>;

/// Later than any time of a search. Two of them still have a sum.
inline constexpr Seconds kNever{1'000'000'000};

/// Where there is no street to follow.
inline constexpr double kMetresPerSecondOffStreets = 1.25;

inline constexpr auto kVehicleKinds =
    std::to_array<std::string_view>({"bus", "coach", "trolleybus", "tram", "metro", "rail", "monorail", "ferry",
                                     "cable_tram", "aerial_lift", "funicular", "plane", "taxi", "other"});

}  // namespace chemin::transit
