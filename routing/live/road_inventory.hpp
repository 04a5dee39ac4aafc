#pragma once

#include <array>
#include <vector>

#include "graph/network.hpp"
#include "routing/weights/factors.hpp"

namespace chemin {

/// What occurs on a profile's roads. An option that concerns nothing here changes no weight.
struct RoadInventory {
    /// `network` must have roads.
    explicit RoadInventory(const Network& network);

    std::vector<RoadType> types;  ///< Sorted. With `kBooth` if any booth charges.
    Traits kinds;                 ///< Of all the types together.
    bool has_tolls_per_km = false;
    bool has_charges = false;
    bool has_raised_limits = false;          ///< A conditional speed limit that is above the usual one.
    std::uint16_t least_fuel_per_mille = 0;  ///< At the thriftiest speed, or downhill.
    /// For each dimension, the limits on roads and gates, sorted.
    std::array<std::vector<double>, kDimensions.size()> limits;
    /// More than hardly any route uses, apart from tolls and ferries.
    Quantities long_route;
};

}  // namespace chemin
