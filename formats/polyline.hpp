#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "graph/geo.hpp"

// Google's encoded polyline format, with 5 or 6 decimals.
namespace chemin {

/// The most that `write_polyline` needs for a point.
inline constexpr std::size_t kPolylineBytesPerPoint = 24;

/// Writes the line with its backslashes doubled, as a JSON string holds it, and returns the end.
char* write_polyline(char* out, std::span<const api::Place> line, int decimals);

/// Longitudes and latitudes in degrees, not checked for range. Nothing if the text is malformed.
std::optional<std::vector<Vector>> read_polyline(std::string_view text, int decimals);

}  // namespace chemin
