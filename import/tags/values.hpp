#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "graph/vehicle.hpp"

// Readers of tag values. Each gives nothing for a value that it does not understand, and infinity for "no limit".
namespace chemin {

/// From `2.5`, `2,5`, `1,234.5` or `1.234,5`. A lone comma before exactly three digits groups thousands.
std::optional<double> parse_decimal(std::string_view text);

/// In km/h, from `50`, `30 mph`, `5 knots`, `DE:urban`, `walk` or `none`. A list gives its lowest value.
/// `is_dual` is as for `zone_speed`.
std::optional<double> parse_speed(std::string_view value, bool is_dual = false);

/// In metres or tonnes, from `3.5`, `3,5 m`, `12'6"`, `7500 kg`, `10 st` or `none`. A list gives its lowest value.
std::optional<double> parse_limit(std::string_view value, Dimension dimension);

/// In seconds, from minutes, `hh:mm`, `hh:mm:ss` or ISO 8601.
std::optional<double> parse_duration(std::string_view value);

/// One `value @ condition` of a conditional tag.
struct Conditional {
    std::string_view value;
    std::string_view condition;
};

std::vector<Conditional> parse_conditional(std::string_view value);

/// Whether a condition holds for all who have their destination on the road, whatever the time.
bool means_destination(std::string_view condition);

struct SizeCondition {
    Dimension dimension;
    double most;  ///< The largest vehicle for which the condition is false.
};

/// Parses a condition that contains a comparison such as `weight>7.5`, or that is `hazmat`.
std::optional<SizeCondition> parse_size_condition(std::string_view condition);

}  // namespace chemin
