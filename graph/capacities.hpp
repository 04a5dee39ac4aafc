#pragma once

#include "graph/directed_edge.hpp"
#include "graph/highway.hpp"

namespace chemin {

/// How much traffic a kind of road carries in one direction.
struct RoadCapacity {
    std::uint32_t per_lane = 0;  ///< Vehicles an hour.
    std::uint32_t lanes = 1;     ///< Where none are mapped.
};

/// What traffic assignment needs to know of the roads.
struct Capacities {
    Array<RoadCapacity> of_highway;  ///< In the order of `kHighwayNames`. Any beyond its end are like the first.
    /// The mapped lanes. 0 if there are none, or as many as usual. Empty in a map that was stored without them.
    PackedArray<std::uint8_t, DirectedEdge> lanes{};

    double vehicles_per_hour(DirectedEdge directed, HighwayId highway) const {
        const auto index = static_cast<std::size_t>(highway);
        const RoadCapacity& usual = of_highway[index < of_highway.size() ? index : 0];
        const std::uint32_t mapped = lanes.empty() ? 0 : lanes[directed];
        return static_cast<double>(usual.per_lane) * (mapped > 0 ? mapped : usual.lanes);
    }

    static void fields(auto& self, auto visit) {
        visit("of_highway", self.of_highway);
        visit("lanes", self.lanes);
    }
};

}  // namespace chemin
