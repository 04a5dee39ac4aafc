#pragma once

#include "graph/roads.hpp"

namespace chemin {

/// Gives each edge the time zone of its middle, by the borders of timezone-boundary-builder to within about 100 m. An
/// edge on the open sea gets that of most roads.
void add_time_zones(Roads& roads);

}  // namespace chemin
