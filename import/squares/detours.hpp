#pragma once

#include "graph/network.hpp"

namespace chemin {

/// Where many chords of a square meet, takes out the turns onto and off them that are sure to be a detour. The turns
/// grow with the square of the chords, and a hierarchy's shortcuts faster still.
///
/// No route between two junctions gets longer or slower, and all turns to and from the roads round a square stay. The
/// network must have roads. Returns whether its graph has changed; anything derived from that is left as it was.
bool drop_detours(Network& network);

}  // namespace chemin
