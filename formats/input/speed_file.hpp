#pragma once

#include <string_view>
#include <vector>

#include "routing/live/traffic.hpp"

namespace chemin {

/// Reads CSV rows of `from_osm_node,to_osm_node,km/h`, with or without a header. Throws `Error`, which names `source`
/// and the line.
std::vector<SegmentSpeed> parse_speeds(std::string_view text, std::string_view source);

}  // namespace chemin
