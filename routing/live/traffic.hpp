#pragma once

#include <string_view>
#include <vector>

#include "graph/roads.hpp"

namespace chemin {

/// For the segment between two neighbouring OSM nodes, in that direction. 0 closes it.
struct SegmentSpeed {
    OsmId from;
    OsmId to;
    double km_per_hour;
};

/// Reads OSRM's segment speed CSV. Throws `Error`, which names `source` and the line.
std::vector<SegmentSpeed> parse_speeds(std::string_view text, std::string_view source);

/// Gives stored roads these speeds; of two for one segment, the later counts. Returns how many of them name a segment
/// that the vehicle may drive.
std::size_t apply_speeds(Roads& roads, std::span<const SegmentSpeed> speeds);

}  // namespace chemin
