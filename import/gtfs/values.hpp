#pragma once

#include <optional>

#include "graph/timetable.hpp"

// The cells of GTFS. Each gives nothing for one that is empty or malformed.
namespace chemin::transit {

/// `8:05:00`, `25:10:00` or `08:05`, up to a week.
std::optional<Seconds> parse_service_time(std::string_view cell);
/// `20260304`, also with hyphens.
std::optional<Date> parse_date(std::string_view cell);
std::optional<Coordinate> parse_location(std::string_view lon, std::string_view lat);

}  // namespace chemin::transit
