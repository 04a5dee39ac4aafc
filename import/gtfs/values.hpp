#pragma once

#include <optional>

#include "graph/timetable.hpp"

// The cells of GTFS. Each gives nothing for one that is empty or malformed.
namespace chemin::transit {

/// `8:05:00`, `25:10:00` or `08:05`, up to a week.
std::optional<Seconds> parse_service_time(std::string_view cell);
/// `20260304`, also with hyphens or as `20260304.0`.
std::optional<Date> parse_date(std::string_view cell);
/// A whole number from 0 to `most`, also as `1.0`.
std::optional<std::uint32_t> parse_code(std::string_view cell,
                                        std::uint32_t most = std::numeric_limits<std::uint32_t>::max());
/// Anything but 1 and 2 is unknown.
inline Allowed parse_allowed(std::string_view cell) { return static_cast<Allowed>(parse_code(cell, 2).value_or(0)); }
std::optional<Coordinate> parse_location(std::string_view lon, std::string_view lat);

}  // namespace chemin::transit
