#pragma once

#include "graph/network.hpp"
#include "import/osm/extract.hpp"
#include "import/profile.hpp"

namespace chemin {

/// One profile's roads and turn-aware graph, with no index yet. If the vehicle can use no road, `roads` is not set.
Network build_road_network(const Extract& extract, const Profile& profile, bool crosses_squares, Notes& notes);

}  // namespace chemin
