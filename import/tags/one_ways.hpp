#pragma once

#include "graph/graph.hpp"
#include "import/profile.hpp"
#include "import/tags/schedule.hpp"
#include "import/tags/tags.hpp"

namespace chemin {

/// The directions that one-way rules leave to the vehicle.
/// Nothing if the tags make the way a one-way without telling in which direction.
std::optional<BothWays<bool>> allowed_directions(const Tags& tags, const Profile& profile);

/// When each direction is open or closed, for a route with a time. Nothing as for `allowed_directions`.
std::optional<BothWays<Schedule>> directions_by_time(const Tags& tags, const Profile& profile);

/// The directions in which one may walk, as one does beside a bicycle.
BothWays<bool> walking_directions(const Tags& tags);

}  // namespace chemin
