#pragma once

#include <filesystem>
#include <vector>

#include "graph/clock.hpp"

namespace chemin {

/// The usual speeds of a file, by segment.
struct SpeedHistory {
    using Segment = std::pair<OsmId, OsmId>;

    /// From CSV with the columns `from_osm_node,to_osm_node,hour,kmh` and perhaps `day`, or with Uber Movement's.
    /// Several rows for one hour give their mean. Throws `Error`, which names `source` and the line.
    static SpeedHistory parse(std::string_view text, std::string_view source);

    Lists<std::uint16_t, CurveId> curves;               ///< As in `UsualSpeeds`.
    std::vector<std::pair<Segment, CurveId>> segments;  ///< Sorted.
};

}  // namespace chemin
