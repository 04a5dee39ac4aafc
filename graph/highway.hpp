#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "graph/array.hpp"

namespace chemin {

/// A value of OpenStreetMap's `highway`, as its place in `kHighwayNames`. 0 stands for any other value, and for none.
enum class HighwayId : std::uint8_t {};

/// Map files store places in this list, so it may only grow at its end.
// clang-format off
inline constexpr auto kHighwayNames = std::to_array<std::string_view>({
    "", "motorway", "motorway_link", "trunk", "trunk_link", "primary", "primary_link", "secondary", "secondary_link",
    "tertiary", "tertiary_link", "service", "track", "unclassified", "residential", "living_street", "road",
    "pedestrian", "busway", "bus_guideway", "path", "footway", "cycleway", "bridleway", "steps", "platform", "corridor",
    "elevator", "ladder", "via_ferrata", "raceway", "escape", "construction", "services", "rest_area"});
// clang-format on

/// The `highway` of each edge.
struct Highways {
    /// A map without this section still tells apart the values up to this one, by the class of each road.
    static constexpr HighwayId kLastByClass{12};

    Array<HighwayId, EdgeId> of_edge;

    static void fields(auto& self, auto visit) { visit("of_edge", self.of_edge); }
};

}  // namespace chemin
