#pragma once

#include <cassert>

#include "graph/roads.hpp"
#include "routing/live/traffic_rows.hpp"

namespace chemin {

/// One segment, between two neighbouring OSM nodes, of a directed edge that traffic touches.
struct LiveSegment {
    enum class Source : std::uint8_t { profile, slower, faster, closed };

    // Summed from the start of the directed edge to the end of this segment.
    Packed<Length> length;
    Packed<Duration> duration;
    Packed<Fuel> fuel;
    Source source = Source::profile;
};

/// Roads under traffic and standing prices. Their edges and their tariff have the values in force; `traffic` adds how
/// the time of an edge is spread along it.
struct LiveRoads : Roads {
    EdgeLists<LiveSegment> traffic{};  ///< All segments of the directed edges with `Trait::live`.
    TrafficRows rows{};
    std::size_t traffic_count = 0;  ///< How many segments traffic gives a speed or closes.
    std::size_t closed_count = 0;   ///< How many it closes.

    using Roads::quantities;

    /// What is used between two offsets, `from` <= `to`. The parts of a directed edge add up exactly to the whole.
    [[gnu::always_inline]] Quantities quantities(DirectedEdge directed, Length from, Length to) const {
        assert(from <= to);
        return from == Length{} && to == length(directed) ? quantities(directed)
                                                          : quantities_of_part(directed, from, to);
    }

    /// Whether traffic closes any part between two offsets. The directed edge must have `Trait::live`.
    bool is_closed(DirectedEdge directed, Length from, Length to) const;

private:
    Quantities quantities_of_part(DirectedEdge directed, Length from, Length to) const;
    /// What is used from the start of a directed edge up to `to`. The directed edge must have `Trait::live`.
    Quantities live_quantities(DirectedEdge directed, Length to) const;
};

}  // namespace chemin
