#pragma once

#include <optional>
#include <string>
#include <vector>

#include "graph/calendar.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// Owns a `Condition`. It has at least one span.
struct TimeCondition {
    std::vector<TimeSpan> spans;
    std::vector<SpanDetail> details{};

    Condition view() const { return {spans, details}; }
    auto operator<=>(const TimeCondition&) const = default;
};

/// How to take what no calendar tells, such as `wet` or school holidays: so that the condition holds whenever it may,
/// or only when it is sure to.
enum class Doubt : std::uint8_t { holds, fails };

/// The parts of a condition that `AND` joins, without their brackets.
std::vector<std::string_view> clauses_of(std::string_view condition);

/// Reads the syntax of `opening_hours`, and several such conditions joined by `AND`. Nothing if no part can be judged.
std::optional<TimeCondition> parse_time_condition(std::string_view text, Doubt doubt = Doubt::fails);

/// Whether a condition's dates lie in the past for good.
bool has_ended(std::string_view condition);

/// When a place with the tag `opening_hours` is shut. Nothing if it has none that can be judged.
std::optional<TimeCondition> closing_hours(const Tags& tags);

/// From the tags `hour_on`, `day_on` and `date_on` and their ends, which conditional tags have replaced.
std::optional<TimeCondition> hours_on(const Tags& tags);

}  // namespace chemin
