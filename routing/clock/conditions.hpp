#pragma once

#include <array>

#include "routing/clock/clock.hpp"
#include "routing/live/live_roads.hpp"

// Conditional tags and traffic with dates can make a road dearer than its period has it. So a path from a period's
// hierarchy is only sure to be the best if it meets none that is in force.
namespace chemin {

/// A bit for the rows with dates, and one for each schedule. On a map with many schedules, they share bits.
using ConditionBits = std::uint32_t;

ConditionBits conditions_on(const LiveRoads& roads, VertexId vertex);

inline bool has_conditions(const LiveRoads& roads) { return roads.schedules || !roads.rows.changes.empty(); }

/// Those that may be in force at some time in the interval.
ConditionBits conditions_in_force(const LiveRoads& roads, const Clock& clock, Interval interval);

}  // namespace chemin
