#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "routing/directions/maneuver.hpp"

namespace chemin {

struct Lane {
    std::vector<TurnDirection> arrows;  ///< None on an unmarked lane.
    bool is_closed = false;             ///< To this vehicle.
    bool is_valid = false;
};

/// Parses a text of `Road::lanes`, which must not be empty.
std::vector<Lane> parse_lanes(std::string_view markings);

/// The legal ways out of a junction, as angles from left to right.
struct Choices {
    std::vector<int> angles;
    std::size_t taken = 0;
    std::optional<std::size_t> main{};  ///< The one along which the road itself goes on.
};

/// Marks the lanes from which the taken choice is made. Each arrow is for the choice that fits it best. Where none is
/// for this one, the outermost lane on its side serves, as it does for a U-turn.
void mark_valid_lanes(std::span<Lane> lanes, const Choices& choices, bool drives_on_left);

/// Leaves valid only those that lead to the valid ones of `next` with the fewest changes of lane.
void keep_lanes_towards(std::span<Lane> lanes, std::span<const Lane> next);

}  // namespace chemin
