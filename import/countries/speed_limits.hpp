#pragma once

#include <optional>
#include <string_view>

#include "import/profile.hpp"

namespace chemin {

// The legal limits of `data/speed_zones.toml`, in km/h. All words are in lower case.

enum class SpeedZone : std::uint8_t {
    living_street,
    bicycle_road,
    urban,
    urban_dual,
    rural,
    rural_dual,
    motorroad,
    motorway
};

/// The kind of road that a word such as `de:urban` or `gb:nsl_dual` names. `is_dual` if the road has two carriageways,
/// of two lanes or more.
std::optional<SpeedZone> zone_named(std::string_view word, bool is_dual = false);

/// The limit that a word such as `de:urban`, `be:zone30` or `walk` stands for.
std::optional<double> zone_speed(std::string_view word, bool is_dual = false);

/// For all vehicles, in a country or a region such as `be-vlg`. Nothing where it is not known.
std::optional<double> legal_speed(std::string_view place, SpeedZone zone);

/// What the law allows this vehicle, whatever a sign allows others. Infinity if it has no limit of its own.
double legal_speed_of_vehicle(std::string_view place, SpeedZone zone, const Profile& profile);

}  // namespace chemin
