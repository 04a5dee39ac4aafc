#pragma once

#include <string>

#include "graph/roads.hpp"

namespace chemin {

/// The zone in which most of the roads lie, by the borders of tz-lookup at a tenth of a degree. `UTC` in a build
/// without them.
std::string time_zone_of(const Roads& roads);

}  // namespace chemin
