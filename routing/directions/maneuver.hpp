#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "routing/directions/junction.hpp"

namespace chemin {

enum class ManeuverType : std::uint8_t {
    depart,
    arrive,
    turn,
    stay_on,
    new_name,
    end_of_road,
    fork,
    merge,
    on_ramp,
    off_ramp,
    roundabout,
    exit_roundabout,
    rotary,
    exit_rotary,
    notification,
    roundabout_turn,
};

/// From left to right.
enum class TurnDirection : std::uint8_t {
    sharp_left,
    left,
    slight_left,
    straight,
    slight_right,
    right,
    sharp_right,
    back
};

/// As OSRM's `type` and `modifier` spell them.
constexpr std::string_view name_of(ManeuverType type) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"depart", "arrive", "turn", "continue", "new name", "end of road", "fork", "merge", "on ramp", "off ramp",
         "roundabout", "exit roundabout", "rotary", "exit rotary", "notification", "roundabout turn"});
    return kNames[static_cast<std::size_t>(type)];
}
constexpr std::string_view name_of(TurnDirection direction) {
    constexpr auto kNames = std::to_array<std::string_view>(
        {"sharp left", "left", "slight left", "straight", "slight right", "right", "sharp right", "uturn"});
    return kNames[static_cast<std::size_t>(direction)];
}

/// Classifies a turn by `angle` degrees, from -180 to 180, where right is positive.
TurnDirection turn_direction_of(int angle);

struct Maneuver {
    ManeuverType type;
    std::optional<TurnDirection> direction{};
    int exit = 0;                        ///< Which exit of a roundabout to take, counted from 1; otherwise 0.
    std::optional<int> passage_angle{};  ///< On entering one: from the road in to the road out. Right is positive.
};

/// How a directed edge is travelled, as OSRM's `mode` spells it.
std::string_view mode_on(const Roads& roads, DirectedEdge directed);

/// What to say at a junction outside roundabouts, or nothing if the road simply goes on. `announced` is the road that
/// the driver was last told of.
std::optional<Maneuver> describe(const Roads& roads, const Junction& at, DirectedEdge announced);

}  // namespace chemin
