#pragma once

#include "graph/roads.hpp"
#include "import/profile.hpp"
#include "import/speeds/speed_history.hpp"

namespace chemin {

/// Gives the roads the curves of their segments, and returns how many segments of `history` they have. A lorry's speeds
/// are capped at its top speed.
std::size_t add_usual_speeds(Roads& roads, const SpeedHistory& history, const Profile& profile);

}  // namespace chemin
