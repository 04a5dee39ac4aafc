#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/vehicle.hpp"

// Readers of tag values. Each gives nothing for a value that it does not understand, and infinity for "no limit".
namespace chemin {

/// In km/h, from `50`, `30 mph`, `5 knots`, `DE:urban`, `walk` or `none`. A list gives its lowest value.
std::optional<double> parse_speed(std::string_view value);

/// In metres or tonnes, from `3.5`, `3,5 m`, `12'6"`, `7500 kg`, `10 st` or `none`. A list gives its lowest value.
std::optional<double> parse_limit(std::string_view value, Dimension dimension);

/// In seconds, from minutes, `hh:mm`, `hh:mm:ss` or ISO 8601.
std::optional<double> parse_duration(std::string_view value);

/// From `2.50 EUR` or `2.50 EUR/motorcar; 7 EUR/hgv`: the amount in `currency` for the first of `modes` that is named,
/// or else the one that names no mode.
std::optional<double> parse_charge(std::string_view value, std::string_view currency,
                                   std::span<const std::string> modes);

/// One `value @ condition` of a conditional tag.
struct Conditional {
    std::string_view value;
    std::string_view condition;
};

std::vector<Conditional> parse_conditional(std::string_view value);

struct SizeCondition {
    Dimension dimension;
    double most;  ///< The largest vehicle for which the condition is false.
};

/// Parses a condition that contains a comparison such as `weight>7.5`.
std::optional<SizeCondition> parse_size_condition(std::string_view condition);

}  // namespace chemin
