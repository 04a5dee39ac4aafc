#pragma once

#include "engine/learning/logs.hpp"
#include "routing/router.hpp"

// Turns logs into drives whose roads and durations are known.
namespace chemin {

/// In the place of an hour of the week, for a log without dates.
inline constexpr std::uint8_t kAnyHour = kHoursPerWeek;

struct Drive {
    std::vector<Traversal> traversals;
    double seconds = 0;
    std::uint8_t hour = kAnyHour;
};

/// The parts of a trace between its stops and gaps, without its spikes. Nothing if those are too many.
std::optional<std::vector<LoggedTrace>> moving_parts(const LoggedTrace& trace, TravelMode mode);

/// The ends of such a part, unless it has gone far out of its way.
std::optional<LoggedTrip> trip_along(const LoggedTrace& part);

/// Matches such a part, and cuts it into short pieces. Those off the roads or of no possible speed are left out.
std::vector<Drive> pieces_along(const Method& method, Router& router, const LoggedTrace& part);

/// Why no vehicle can have made a trip so, or why it tells nothing. Empty if it is of use.
std::string_view fault_of(const LoggedTrip& trip);

/// The trip is taken to have gone the best way. Nothing if there is none, or if an end is far from the roads.
std::optional<Drive> drive_between(const Method& method, Router& router, const LoggedTrip& trip);

/// How far the end of a trip may lie from its road, in metres.
inline constexpr double kFurthestEnd = 300;

}  // namespace chemin
