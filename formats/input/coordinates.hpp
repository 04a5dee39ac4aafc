#pragma once

#include <string_view>
#include <vector>

#include "graph/geo.hpp"

// These throw `Refusal` for what is malformed, or no place on Earth.
namespace chemin {

/// `lon,lat`.
Coordinate parse_coordinate(std::string_view text);
/// `lon,lat[;lon,lat...]`, `polyline(...)` or `polyline6(...)`. None for an empty text.
std::vector<Coordinate> parse_coordinates(std::string_view text);

}  // namespace chemin
