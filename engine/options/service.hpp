#pragma once

#include <array>
#include <string_view>

#include "support/enum_set.hpp"

namespace chemin {

/// What reads a `Request`. `vehicle` is the traffic of an assignment, and `fleet` one vehicle of a fleet.
enum class Service : std::uint8_t {
    route,
    nearest,
    table,
    trip,
    match,
    isochrone,
    compare,
    journey,
    accessibility,
    batch,
    vehicle,
    fleet
};

inline constexpr auto kServiceNames =
    std::to_array<std::string_view>({"route", "nearest", "table", "trip", "match", "isochrone", "compare", "journey",
                                     "accessibility", "batch", "vehicle", "fleet"});

constexpr std::string_view name_of(Service service) { return kServiceNames[static_cast<std::size_t>(service)]; }

using Services = EnumSet<Service>;

/// Those whose results have routes with lines.
inline constexpr Services kWithRoutes{Service::route, Service::trip, Service::match};

}  // namespace chemin
