#pragma once

#include <array>

#include "routing/clock/clock.hpp"
#include "routing/clock/period.hpp"
#include "routing/live/live_roads.hpp"

// Conditional tags and traffic with dates can make a road dearer than its period has it. So a path from a period's
// hierarchy is only sure to be the best if it meets none that is in force.
namespace chemin {

/// A bit for the rows with dates, and one for each schedule. On a map with many schedules, they share bits.
using ConditionBits = std::uint32_t;

ConditionBits conditions_on(const LiveRoads& roads, VertexId vertex);

inline bool has_conditions(const LiveRoads& roads) { return roads.schedules || !roads.rows.changes.empty(); }

/// Those that may, at some time in the interval, restrict more than the gates that are taken as `shut`.
ConditionBits conditions_in_force(const LiveRoads& roads, const Clock& clock, Interval interval,
                                  std::span<const ShutGate> shut = {});

/// Those of speed limits. A period has the least fuel under any limit, so these matter to fuel even when not in force.
ConditionBits conditions_of_speed_limits(const Roads& roads);

/// The gates that restrict throughout an interval.
std::vector<ShutGate> gates_shut_during(const Roads& roads, const Clock& clock, Interval interval);

bool is_shut(const Roads& roads, std::span<const ShutGate> shut, VertexId vertex);

}  // namespace chemin
