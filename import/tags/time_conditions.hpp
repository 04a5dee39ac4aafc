#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/calendar.hpp"

namespace chemin {

using TimeCondition = std::vector<TimeSpan>;

/// Reads the part of OpenStreetMap's `opening_hours` syntax that a calendar and a clock can judge: years, months, days,
/// weekdays and hours, in several rules. Nothing for all else, such as `wet`, `sunset` or `PH`.
std::optional<TimeCondition> parse_time_condition(std::string_view text);

}  // namespace chemin
