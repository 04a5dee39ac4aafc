#pragma once

#include <string_view>
#include <vector>

#include "routing/directions/maneuver.hpp"

namespace chemin {

struct Lane {
    std::vector<TurnDirection> arrows;  ///< None on an unmarked lane.
    bool is_valid = false;
};

/// Parses `markings`, a text of `Road::lanes` that must not be empty. The valid lanes are those with the arrow that
/// comes closest to `taken`.
std::vector<Lane> lanes_towards(std::string_view markings, TurnDirection taken, bool drives_on_left);

}  // namespace chemin
