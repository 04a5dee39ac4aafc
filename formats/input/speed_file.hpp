#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "routing/live/traffic.hpp"

namespace chemin {

/// In a patch, a speed may be empty.
enum class SpeedFile : std::uint8_t { whole, patch };

/// Reads CSV rows of `from_osm_node,to_osm_node,km/h` and perhaps `from,until`, with or without a header. Throws
/// `Error`, which names `source` and the line.
std::vector<SegmentSpeed> parse_speeds(std::string_view text, std::string_view source,
                                       SpeedFile kind = SpeedFile::whole);

/// The same from a file.
std::vector<SegmentSpeed> read_speeds(const std::filesystem::path& file);

/// As `parse_speeds` reads them. Each must have a speed.
std::string spell_speeds(std::span<const SegmentSpeed> speeds);

}  // namespace chemin
